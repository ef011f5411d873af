import type { Settings } from '../core/work/settings';

/** A sampler's kept draws, in the file's own units. */
export interface Draws {
  names: string[];
  chains: number;
  /** Draws in each chain, after the warm-up. */
  length: number;
  /** Draw `d` of chain `c` of parameter `p` is at `(p * chains + c) * length + d`. */
  values: Float64Array;
}

/** Null stands for what cannot be computed. */
export interface ParameterSummary {
  name: string;
  mean: number | null;
  sd: number | null;
  /** The central 95% of the draws. */
  interval: [number, number] | null;
  /** The Monte Carlo error of the mean. */
  mcse: number | null;
  rhat: number | null;
  essBulk: number | null;
  essTail: number | null;
}

export interface Posterior {
  draws: Draws;
  /** In the order of the draws' names. */
  parameters: ParameterSummary[];
  /** What the parameters' names stand for, in a sentence or two. */
  glossary: string;
  /** One line on whether the sampler can be trusted. */
  verdict: { passed: boolean; message: string };
}

/** On the deviance scale, so lower is better. */
export interface Criterion {
  value: number;
  se: number | null;
  effectiveParameters: number;
}

export interface Criteria {
  /** What the likelihood describes, such as "the class, given the features". */
  outcome: string;
  /** Equal for two fits to one task exactly when their criteria can be compared. */
  outcomeKey: string;
  dic: Criterion;
  waic: Criterion;
  loo: Criterion;
  /** The rows whose Pareto k is above `limit`, of those that were checked. */
  paretoK: { high: number; checked: number; limit: number };
  /** Where a large table's criteria were scaled up from a sample of rows: the standard error that this adds. */
  subsample: { rows: number; se: number } | null;
  /** Other settings that are worth a fit to compare with this one. */
  rivals: { label: string; name: string; settings: Settings }[];
}

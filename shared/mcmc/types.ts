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
  /** Whether the sampler is Hamiltonian, so that divergences were counted. */
  countsDivergences: boolean;
  /** The message of the first warning that the diagnostics raised; null where they all passed. */
  failure: string | null;
}

/** On the deviance scale, so lower is better. */
export interface Criterion {
  value: number;
  se: number | null;
  effectiveParameters: number;
}

export interface Criteria {
  /**
   * What the likelihood describes: the class given the features, or the features (all of them, or their sum)
   * given the class or alone. Two fits to one task can be compared exactly when it is the same.
   */
  outcomeKey: 'class' | 'class-given-group' | `${'all' | 'sum'}-${'given-class' | 'alone'}`;
  dic: Criterion;
  waic: Criterion;
  loo: Criterion;
  /** The rows whose Pareto k is above `limit`, of those that were checked. */
  paretoK: { high: number; checked: number; limit: number };
  /** Where a large table's criteria were scaled up from a sample of rows: the standard error that this adds. */
  subsample: { rows: number; se: number } | null;
  /** Other settings that are worth a fit to compare with this one. */
  rivals: { setting: 'priorScale' | 'components'; value: number }[];
}

/** A statistic of the data, set against its values in the tables simulated from a fit. */
export interface CheckedStatistic {
  name: string;
  /** Null where no simulated table gave a finite value. */
  values: {
    observed: number;
    /** The central 95% over the simulated tables. */
    simulated: [number, number];
    /** The share of simulated tables beyond the data, with ties counted half. */
    tail: number;
    /** How many simulated tables gave a finite value. */
    tables: number;
    /** Whether the statistic takes whole numbers only. */
    whole: boolean;
  } | null;
  failed: boolean;
}

import { max, min } from 'd3-array';
import { formatCount, formatFixed, formatNumber, plural, sentences, UNDEFINED } from '../core/format';
import type { Remedy } from '../core/problem';
import type { Settings } from '../core/work/settings';
import { ESS_A_CHAIN, RHAT_LIMIT } from '../mcmc/posterior';
import { mostDraws } from '../mcmc/settings';
import type { Criteria, Criterion, ParameterSummary, Posterior } from '../mcmc/types';
import type { Grid } from './grid';

export interface Verdict {
  passed: boolean;
  message: string;
}

export interface CriteriaView extends Omit<Criteria, 'rivals'> {
  outcome: string;
  /** A button's label, and the name and settings of the model that it adds. */
  rivals: { label: string; name: string; settings: Settings }[];
}

export interface PosteriorView {
  parameters: ParameterSummary[];
  glossary: string;
  verdict: Verdict;
  chains: number;
  length: number;
  /** How many parameters there are; a long list is cut, and has the worst first. */
  total: number;
  worstFirst: boolean;
  /** For sharper estimates from a run that has passed. */
  longer: Remedy | null;
}

/** Up to this many, parameters keep the model's own order. */
const FEW_PARAMETERS = 24;
const MOST_LISTED = 500;

export const CHECK_CAPTION =
  'Tables were simulated from the fit. Where the real one lies far outside their range, the model misses something in the data.';

/** R-hat and ESS on one scale, on which 1 is the limit of each. */
function doubt({ rhat, essBulk, essTail }: ParameterSummary, chains: number): number {
  if (rhat === null || essBulk === null || essTail === null) return Number.MAX_VALUE;
  return Math.max((rhat - 1) / (RHAT_LIMIT - 1), (ESS_A_CHAIN * chains) / Math.min(essBulk, essTail));
}

export function worstFirst({ parameters, draws }: Posterior): ParameterSummary[] {
  return parameters.toSorted((a, b) => doubt(b, draws.chains) - doubt(a, draws.chains));
}

/** One line on whether the sampler can be trusted. */
export function samplerVerdict({
  draws: { chains },
  parameters,
  countsDivergences,
  failure,
}: Posterior): Verdict {
  if (failure !== null) return { passed: false, message: failure };
  const rhat = max(parameters, (one) => one.rhat) ?? 0;
  const ess =
    min(
      parameters.flatMap(({ essBulk, essTail }) => [essBulk, essTail]),
      (one) => one,
    ) ?? 0;
  const agreement =
    chains === 1
      ? 'The halves of the one chain agree, which is weaker evidence than several chains'
      : `The ${chains} chains agree`;
  const message = `${agreement}: R-hat is at most ${formatFixed(rhat)}, and every parameter has at least ${formatCount(Math.floor(ess))} effective draws${countsDivergences ? ', with no divergences' : ''}.`;
  return { passed: true, message };
}

export function viewPosterior(posterior: Posterior, glossary: string): PosteriorView {
  const { draws, parameters } = posterior;
  const many = parameters.length > FEW_PARAMETERS;
  return {
    glossary,
    verdict: samplerVerdict(posterior),
    chains: draws.chains,
    length: draws.length,
    total: parameters.length,
    worstFirst: many,
    longer:
      2 * draws.length <= mostDraws(draws.chains, parameters.length)
        ? { label: 'Sample longer', settings: { draws: 2 * draws.length } }
        : null,
    parameters: many ? worstFirst(posterior).slice(0, MOST_LISTED) : parameters,
  };
}

export function describeParameters(view: PosteriorView, listed: number): string {
  const run = `${plural(view.chains, 'chain')} of ${plural(view.length, 'draw')}.`;
  const which =
    listed < view.total
      ? `The ${formatCount(listed)} of ${formatCount(view.total)} that were sampled worst.`
      : 'The worst sampled come first.';
  return sentences(view.glossary, run, view.worstFirst && which);
}

/** Down to the place of the sd's third digit, which is about all that the draws can tell. */
function formatEstimate(value: number, sd: number | null): string {
  if (!sd || value === 0) return formatNumber(value, 4);
  const decimals = 2 - Math.floor(Math.log10(sd));
  return decimals > 0 && decimals <= 6 ? formatFixed(value, decimals) : formatNumber(value, 4);
}

export function parameterGrid(parameters: ParameterSummary[]): Grid {
  const or = (value: number | null, format: (value: number) => string): string =>
    value === null ? UNDEFINED : format(value);
  return {
    head: ['Parameter', 'Mean', 'SD', '95% interval', 'MC error', 'R-hat', 'Bulk ESS', 'Tail ESS'],
    rows: parameters.map(({ name, mean, sd, interval, mcse, rhat, essBulk, essTail }) => [
      name,
      or(mean, (value) => formatEstimate(value, sd)),
      or(sd, formatNumber),
      interval?.map((end) => formatEstimate(end, sd)).join(' to ') ?? UNDEFINED,
      or(mcse, (value) => formatNumber(value, 2)),
      or(rhat, formatFixed),
      ...[essBulk, essTail].map((ess) => or(ess, (value) => formatCount(Math.floor(value)))),
    ]),
    nameColumns: 1,
  };
}

export const OUTCOMES: Record<Criteria['outcomeKey'], string> = {
  class: 'the class, given the features',
  'class-given-group': 'the class, given the features and the row’s group',
  'all-given-class': 'the features, given the class',
  'sum-given-class': 'the sum of the features, given the class',
  'all-alone': 'the features',
  'sum-alone': 'the sum of the features',
};

export function viewCriteria(criteria: Criteria): CriteriaView {
  const rivals = criteria.rivals.map(({ setting, value }) => {
    const [label, name] =
      setting === 'components'
        ? [`Try ${plural(value, 'component')}`, `Mixture of ${plural(value, 'component')}`]
        : [`Fit with a prior scale of ${value}`, `Bayesian logistic, prior scale ${value}`];
    return { label, name, settings: { [setting]: value } };
  });
  return { outcome: OUTCOMES[criteria.outcomeKey], ...criteria, rivals };
}

const tenths = new Intl.NumberFormat('en-US', { minimumFractionDigits: 1, maximumFractionDigits: 1 });

function formatCriterion({ value, se }: Criterion): string {
  return `${tenths.format(value)}${se === null ? '' : ` ± ${tenths.format(se)}`}`;
}

/** For fits with one `outcomeKey`; the best by LOO comes first. */
export function criteriaGrid(fits: { name: string; criteria: Omit<Criteria, 'rivals'> }[]): Grid {
  return {
    head: ['Model', 'DIC', 'WAIC', 'PSIS-LOO', 'Effective parameters', 'Rows with high Pareto k'],
    rows: fits
      .toSorted((a, b) => a.criteria.loo.value - b.criteria.loo.value)
      .map(({ name, criteria: { dic, waic, loo, paretoK } }) => [
        name,
        ...[dic, waic, loo].map(formatCriterion),
        formatFixed(loo.effectiveParameters, 1),
        `${formatCount(paretoK.high)} of ${formatCount(paretoK.checked)}`,
      ]),
    nameColumns: 1,
  };
}

export function describeCriteria({ outcomeKey, paretoK, subsample }: Omit<Criteria, 'rivals'>): string {
  return sentences(
    `Lower is better. These describe ${OUTCOMES[outcomeKey]}, and compare only with fits that describe the same.`,
    outcomeKey === 'class-given-group' &&
      'They judge new rows of known groups; the held-out scores judge new groups.',
    `A Pareto k above ${formatFixed(paretoK.limit, 2)} makes LOO unreliable for its row.`,
    subsample &&
      `They are scaled up from ${plural(subsample.rows, 'row')}, which adds an error of ${formatNumber(subsample.se)}.`,
  );
}

import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { greatest, sum } from 'd3-array';
import { ALPHA } from '../compare/compare';
import { calibrate, logOddsOf } from '../metrics/calibration';
import { chancesOf, classesToJudge, type Scored } from '../metrics/scored';
import { weightedMean } from '../numerics/statistics/weighted';
import { estimateAuc, estimateRate, unitsIn, varianceOfSum, type AucEstimate } from './score-intervals';

/** How a segment is served worse. Neither way grows as its rate nears one half, as errors and log-loss do. */
export interface Shortfall {
  class: string;
  in: 'ranking' | 'calibration';
  /** Its AUC, or its observed rate. */
  value: number;
  /** The AUC within the other segments, or its mean probability. */
  against: number;
  /** In standard errors. */
  clarity: number;
}

/** A class against the rest, with what the log-odds of all the rows are off by. */
interface JudgedClass {
  k: number;
  shift: number;
}

/** A score that rests on fewer rows of a class is mostly noise. */
export const FEWEST_OF_CLASS = 10;
const FEWEST_UNITS = 10;
/** Smaller gaps are not worth pointing out, however many rows make them clear. */
const LEAST_AUC_GAP = 0.05;
const LEAST_ODDS_RATIO = 1.25;

export function judgedClasses(scored: Scored): JudgedClass[] {
  return classesToJudge(scored).map((k) => ({ k, shift: calibrate(scored, k).intercept ?? 0 }));
}

/** Null where a class has too few rows for it. */
export function segmentAuc(segment: Scored, k: number): AucEstimate | null {
  const auc = estimateAuc(segment, k);
  return auc && Math.min(...auc.sizes) >= FEWEST_OF_CLASS ? auc : null;
}

/** Hanley and McNeil's variance, with Newcombe's sizes. A few rows that happen to rank well understate DeLong's. */
function varianceAt(auc: number, { sizes: [own, rest], variance }: AucEstimate): number {
  const others = (own + rest) / 2 - 1;
  const spread = 1 + others * ((1 - auc) / (2 - auc) + auc / (1 + auc));
  return Math.max(variance, (auc * (1 - auc) * spread) / (own * rest));
}

type Gap = Omit<Shortfall, 'class'>;

/** Against the AUC within each other segment: that across them would count what the column itself tells. */
function rankingGap(aucs: (AucEstimate | null)[], index: number): Gap | null {
  const own = aucs[index];
  const others = aucs.flatMap((auc, at) => (auc && at !== index ? [auc] : []));
  if (!own || others.length === 0) return null;
  const precision = ({ sizes }: AucEstimate): number => 1 / (1 / sizes[0] + 1 / sizes[1]);
  const meanOf = (some: AucEstimate[]): number =>
    sum(some, (auc) => precision(auc) * auc.value) / sum(some, precision);
  const [against, pooled] = [meanOf(others), meanOf([own, ...others])];
  if (against - own.value < LEAST_AUC_GAP) return null;
  const variance =
    varianceAt(pooled, own) +
    sum(others, (auc) => precision(auc) ** 2 * varianceAt(pooled, auc)) / sum(others, precision) ** 2;
  return { in: 'ranking', value: own.value, against, clarity: (against - own.value) / Math.sqrt(variance) };
}

/** Observed less expected rows of the class, in the larger of the standard errors that the rows and the model give. */
function excess(segment: Scored, k: number, shift: number): number {
  const { truth, weights } = segment;
  const chances = logOddsOf(segment, k).map((logOdds) => 1 / (1 + Math.exp(-logOdds - shift)));
  const residuals = chances.map((chance, row) => (weights?.[row] ?? 1) * (Number(truth[row] === k) - chance));
  const expected = sum(chances, (chance, row) => (weights?.[row] ?? 1) ** 2 * chance * (1 - chance));
  return sum(residuals) / Math.sqrt(Math.max(expected, varianceOfSum(residuals, unitsIn(segment))));
}

/** The segment must be off by more than the model is everywhere. */
function calibrationGap(segment: Scored, { k, shift }: JudgedClass): Gap | null {
  const [plain, shifted] = [excess(segment, k, 0), excess(segment, k, shift)];
  const { value } = estimateRate(segment, k);
  const against = weightedMean(chancesOf(segment, k), segment.weights);
  const oddsRatio = (value * (1 - against)) / (against * (1 - value));
  if (plain * shifted <= 0 || Math.max(oddsRatio, 1 / oddsRatio) < LEAST_ODDS_RATIO) return null;
  return { in: 'calibration', value, against, clarity: Math.min(Math.abs(plain), Math.abs(shifted)) };
}

/** Each segment's clearest shortfall, if any. 5% is shared among both tests of every class in `searched` segments. */
export function shortfalls(
  segments: Scored[],
  judged: JudgedClass[],
  searched: number,
): (Shortfall | null)[] {
  if (segments.length < 2) return segments.map(() => null);
  const alpha = ALPHA / (2 * judged.length * searched);
  const aucs = judged.map(({ k }) => segments.map((segment) => segmentAuc(segment, k)));
  return segments.map((segment, index) => {
    const { count, freedom } = unitsIn(segment);
    if (count < FEWEST_UNITS) return null;
    const needed = tQuantile(1 - alpha / 2, freedom);
    const clear = judged.flatMap((one, at) =>
      [rankingGap(aucs[at], index), calibrationGap(segment, one)].flatMap((gap) =>
        gap && gap.clarity > needed ? [{ ...gap, class: segment.classes[one.k] }] : [],
      ),
    );
    return greatest(clear, ({ clarity }) => clarity) ?? null;
  });
}

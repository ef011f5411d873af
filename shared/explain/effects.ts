import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { extent, greatest, maxIndex, minIndex, sort, sum } from 'd3-array';
import { associations } from '../explore/association';
import { observedRates, type BandRates } from '../explore/rates';
import { findFeature } from '../explore/values';
import { gather } from '../numerics/arrays/positions';
import { variance, Z_95 } from '../numerics/statistics/moments';
import { eachDraw, isSampled, type Pipeline } from '../pipeline/pipeline';
import { MISSING_LEVEL } from '../preprocess/coding';
import type { Rows } from '../preprocess/rows';
import { countCodes } from '../table/classes';
import { isNumeric, type Column, type NumericColumn } from '../table/table';
import type { Dataset } from '../task/dataset';
import { localEffects, movesAlong } from './local-effects';
import { affordableRows, copyRows, quickFit, representativeRows } from './sample';

export type Direction = 'rises' | 'falls' | 'varies';

/** How a model's probability of one class follows one feature. */
export interface Effect {
  feature: string;
  kind: Column['kind'];
  /** The positive class or, of more than two, the one that is asked for or whose probability moves most. */
  class: string;
  /** Rising values, or levels with the commonest first. */
  at: number[] | string[];
  /** Of a category: how many levels it has, with any that `at` leaves out. */
  levels: number | null;
  probability: number[];
  /** The 95% interval at each point, where the model gives one. */
  band: [number, number][] | null;
  /** Null for a category. */
  direction: Direction | null;
  /** Of the same class, with no model. */
  observed: (Omit<BandRates, 'classes'> & BandRates['classes'][number])[];
  /** Of a number: the rows in each of some equal bins, from the first of `at` to the last. */
  spread: number[];
  /** The plain trend clearly runs the other way. `because` is the feature that goes most with this one, if any does. */
  contradicted?: { because: string | null };
}

export interface Explained {
  dataset: Dataset;
  fit: Pipeline;
  /** The fits of the folds, where they are quick enough to give a band. */
  folds: Pipeline[];
  /** Which of more than two classes to follow. */
  class?: string;
}

const SECONDS = 0.3;
const [FEWEST_ROWS, MOST_ROWS] = [300, 1_000];
const BAND_DRAWS = 40;
const SPREAD_BINS = 24;
const FEWEST_IN_LEVEL = 10;
/** A curve still rises or falls if it turns back by less than this share of its span. */
const WOBBLE = 0.25;
/** In standard errors. */
const CLEAR_TREND = 3;
const LEAST_ASSOCIATION = 0.2;

export function spanOfCurve(curve: number[]): number {
  const [low = 0, high = 0] = extent(curve);
  return high - low;
}

function directionOf(curve: number[]): Direction {
  const sign = Math.sign(curve[curve.length - 1] - curve[0]);
  const turnsBack = Math.max(
    ...curve.map((value, at) =>
      Math.max(...curve.slice(0, at + 1).map((earlier) => sign * (earlier - value))),
    ),
  );
  if (sign === 0 || turnsBack >= WOBBLE * spanOfCurve(curve)) return 'varies';
  return sign > 0 ? 'rises' : 'falls';
}

/**
 * On the log-odds scale: the spread of a sampled model's draws, or else the jackknife over the folds' fits. Stratified
 * folds all have the same share of the class, so the variance of that share is added.
 */
function bandOf(
  { dataset, fit, folds }: Explained,
  k: number,
  probability: number[],
  curveOf: (fit: Pipeline) => number[],
): Effect['band'] {
  const sampled = isSampled(fit);
  const curves = (sampled ? eachDraw(fit, BAND_DRAWS) : folds).map(curveOf);
  const count = curves.length;
  if (count < 3) return null;
  const own = countCodes(dataset.labels, dataset.classes.length)[k];
  const ofShare = sampled ? 0 : 1 / own + 1 / (dataset.labels.length - own);
  const inflation = sampled ? 1 : (count - 1) ** 2 / count;
  return probability.map((center, point) => {
    const spread = inflation * variance(curves.map((curve) => Math.log(curve[point] / (1 - curve[point]))));
    const factor = Math.exp(Math.sqrt(tQuantile(0.975, count - 1) ** 2 * spread + Z_95 ** 2 * ofShare));
    const [low, high] = [1 / factor, factor].map((times) => 1 / (1 + (1 - center) / (center * times)));
    return [low || 0, high || 1];
  });
}

/** Whether the rows that the model rates higher on this feature clearly have the lower rate. */
function runsAgainst({ at, probability, direction, observed }: Effect): boolean {
  const numbers = observed.filter(({ median }) => median !== null);
  const half = Math.floor(numbers.length / 2);
  const halves = [numbers.slice(0, half), numbers.slice(-half)];
  const ends = [minIndex, maxIndex].map((pick) =>
    observed.filter(({ name }) => name === at[pick(probability)]),
  );
  if (direction === 'varies') return false;
  const [low, high] = (direction === null ? ends : direction === 'rises' ? halves : halves.toReversed()).map(
    (bands) => {
      const rows = sum(bands, (band) => band.rows);
      const rate = sum(bands, (band) => band.rate * band.rows) / rows;
      return { rate, variance: (rate * (1 - rate) + 1 / rows) / rows };
    },
  );
  return low.rate - high.rate > CLEAR_TREND * Math.sqrt(low.variance + high.variance);
}

function spreadOf({ values }: NumericColumn, rows: Int32Array, at: number[]): number[] {
  const [low, high] = [at[0], at[at.length - 1]];
  const binOf = (value: number): number =>
    value >= low && value <= high
      ? Math.min(SPREAD_BINS - 1, Math.floor((SPREAD_BINS * (value - low)) / (high - low)))
      : -1;
  return countCodes(
    rows.map((row) => binOf(values[row])),
    SPREAD_BINS,
  );
}

/** The training rows that effects are averaged over, as many as `predictions` of each allow. */
export function explainedRows(dataset: Dataset, fit: Pipeline, predictions: number): Rows<Column> {
  const count = Math.max(FEWEST_ROWS, Math.min(MOST_ROWS, affordableRows(fit, SECONDS / predictions)));
  return copyRows(dataset.features, representativeRows(dataset, count));
}

/** Of a category's observed bands, those that an effect is drawn for: the commonest first, and none of a few rows. */
export function shownLevels(column: Column, observed: BandRates[]): string[] {
  if (isNumeric(column)) return [];
  const levels = observed.filter(({ name }) => name === MISSING_LEVEL || column.levels.includes(name));
  const shown = sort(levels, ({ rows }) => -rows).filter(({ rows }, at) => at < 2 || rows >= FEWEST_IN_LEVEL);
  return [...new Set(shown.map(({ name }) => name))];
}

/** The class that is explained, given how far each one's probability moves. */
export function followedClass({ fit, class: wanted }: Omit<Explained, 'folds'>, spans: number[]): number {
  if (fit.classes.length === 2) return fit.positive;
  return wanted !== undefined && fit.classes.includes(wanted) ? fit.classes.indexOf(wanted) : maxIndex(spans);
}

/** Effects are worked out on as many rows whichever are asked for, so that a feature always has the same curve. */
const USUAL_PREDICTIONS = 16;

/** Of each feature that varies. `drivers` are those that may explain a trend which the model turns round. */
export function effects(
  explained: Explained,
  features: string[],
  drivers: string[],
  poll: () => void,
): Effect[] {
  const { dataset, fit } = explained;
  const rows = explainedRows(dataset, fit, USUAL_PREDICTIONS);
  const names = dataset.features.map(({ name }) => name);
  const association = associations(dataset);
  return features.flatMap((feature) => {
    const column = findFeature(dataset, feature);
    const observed = observedRates(dataset, column);
    const moves = movesAlong(feature, rows, shownLevels(column, observed));
    if (!moves) return [];
    const curves = localEffects(quickFit(fit), moves, poll);
    const k = followedClass(explained, curves.map(spanOfCurve));
    const effect: Effect = {
      feature,
      kind: column.kind,
      class: fit.classes[k],
      at: moves.points,
      levels: isNumeric(column) ? null : new Set(gather(column.codes, dataset.rows)).size,
      probability: curves[k],
      band: bandOf(explained, k, curves[k], (replicate) => localEffects(replicate, moves, poll)[k]),
      spread: isNumeric(column) ? spreadOf(column, dataset.rows, moves.points.map(Number)) : [],
      direction: isNumeric(column) ? directionOf(curves[k]) : null,
      observed: observed.map(({ classes, ...band }) => ({ ...band, ...classes[k] })),
    };
    if (!runsAgainst(effect)) return effect;
    const closeness = (other: string): number => association(names.indexOf(feature), names.indexOf(other));
    const related = drivers.filter((other) => other !== feature && closeness(other) >= LEAST_ASSOCIATION);
    return { ...effect, contradicted: { because: greatest(related, closeness) ?? null } };
  });
}

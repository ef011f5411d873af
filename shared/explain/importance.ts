import { range } from 'd3-array';
import { meanInterval, PLAIN_95, unitsOf } from '../compare/units';
import { rowLogLoss } from '../metrics/ranking';
import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { createRandom, shuffle } from '../numerics/random/random';
import { mean } from '../numerics/statistics/moments';
import { weightedMean, weightsAt } from '../numerics/statistics/weighted';
import { extraRowWork, isSampled, predict, withDraws, type Pipeline } from '../pipeline/pipeline';
import { isNumeric, type Column } from '../table/table';
import type { Dataset } from '../task/dataset';
import { allScoredPositions } from '../task/folds';
import { stratifiedSample } from '../task/sample';
import { scoreBasis } from '../task/validation';
import type { Result } from '../validation/result';
import { rowWork } from './row-work';

export interface Importance {
  /** The rise in log-loss when each is shuffled, largest first. Of very many features, the strongest only. */
  features: { name: string; rise: number; interval: [number, number] }[];
  /** How many features the task has. */
  total: number;
  /** How many rows were shuffled, of those that were scored. */
  rows: { shuffled: number; scored: number; basis: Result['basis'] };
}

/** More features than this are first narrowed down, by shuffling them in sets. */
const MOST_TRIED = 100;
const KEPT_SETS = 20;
const MOST_REPEATS = 10;
const FEWEST_ROWS = 60;
const MOST_ROWS = 5_000;
/** In multiplications; a few seconds' work. */
const BUDGET = 1.5e9;
/** What a prediction costs at least, which is about a forest's. */
const LEAST_ROW_COST = 5_000;
/** Averaging a sampled model over all its draws, once for each feature, would take too long. */
const DRAWS = 25;

/** How many rows can be predicted for each feature. */
function affordableRows({ size, features }: Dataset, fit: Pipeline): number {
  const sampled = isSampled(fit);
  const rowCost =
    Math.max(LEAST_ROW_COST, extraRowWork(fit)) + (sampled ? DRAWS : 1) * rowWork({ ...size, sampled });
  const passes = features.length > MOST_TRIED ? 3 * MOST_TRIED : features.length + 1;
  return Math.max(FEWEST_ROWS, Math.floor(BUDGET / rowCost / passes));
}

function cellsAt(column: Column, rows: Int32Array): Column {
  return isNumeric(column)
    ? { ...column, values: valuesAt(column.values, rows) }
    : { ...column, codes: rows.map((row) => column.codes[row]) };
}

/** Gives, for any set of features, each sampled row's rise in log-loss when those are shuffled among the rows. */
function shuffler(
  dataset: Dataset,
  fits: Pipeline[],
  { positions, repeats }: { positions: Int32Array; repeats: number },
  poll: () => void,
): (features: number[]) => Float64Array {
  const { classes, positive, foldOf, labels, seed } = dataset;
  const count = positions.length;
  // The sample once for each repeat, so that each fit predicts once for all of them.
  const stacked = new Int32Array(count * repeats).map((_, at) => positions[at % count]);
  const rows = gather(dataset.rows, stacked);
  const donors = rows.slice();
  const random = createRandom([seed]);
  for (let start = 0; start < donors.length; start += count)
    shuffle(donors.subarray(start, start + count), random);
  const intact = dataset.features.map((column) => cellsAt(column, rows));
  const blocks = fits
    .map((fit, fold) => {
      const places = positionsWhere(
        stacked.length,
        (at) => fits.length === 1 || foldOf[stacked[at]] === fold,
      );
      return { fit: withDraws(fit, DRAWS), places, truth: places.map((at) => labels[stacked[at]]) };
    })
    .filter(({ places }) => places.length > 0);

  const losses = (features: number[]): Float64Array => {
    const columns = [...intact];
    for (const feature of features) columns[feature] = cellsAt(dataset.features[feature], donors);
    const means = new Float64Array(count);
    for (const { fit, places, truth } of blocks) {
      poll();
      const probabilities = predict(fit, { columns, index: places }, poll);
      const scored = { classes, positive, truth, probabilities, groups: null };
      places.forEach((place, at) => (means[place % count] += rowLogLoss(scored, at) / repeats));
    }
    return means;
  };
  const before = losses([]);
  return (features) => losses(features).map((loss, at) => loss - before[at]);
}

function narrowDown(features: number[], rises: (features: number[]) => Float64Array): number[] {
  if (features.length <= MOST_TRIED) return features;
  const sets = range(MOST_TRIED).map((set) => features.filter((_, at) => at % MOST_TRIED === set));
  const strongest = sets.map((set) => ({ set, rise: mean(rises(set)) })).sort((a, b) => b.rise - a.rise);
  const kept = strongest.slice(0, KEPT_SETS).flatMap(({ set }) => set);
  return narrowDown(kept, rises);
}

/** Permutation importance. `fits` are a result's `scoringFits`, so that each row meets the fit that scored it. */
export function importance(dataset: Dataset, fits: Pipeline[], poll: () => void): Importance {
  const { foldOf, validation, features, groups, weights } = dataset;
  const scored = allScoredPositions(foldOf, validation);
  const affordable = affordableRows(dataset, fits[0]);
  const source = { ...dataset, rows: scored, labels: gather(dataset.labels, scored) };
  const positions = stratifiedSample(source, Math.min(affordable, MOST_ROWS)).rows;
  const units = unitsOf(
    positions.length,
    groups && gather(groups, positions),
    weights && weightsAt(weights, positions),
  );
  const rows = { shuffled: positions.length, scored: scored.length, basis: scoreBasis(validation) };
  if (units.count < 2) return { features: [], total: features.length, rows };

  const repeats = Math.min(MOST_REPEATS, Math.floor(affordable / positions.length));
  const rises = shuffler(dataset, fits, { positions, repeats }, poll);
  const measured = narrowDown(range(features.length), rises).map((feature) => {
    const values = rises([feature]);
    return {
      name: features[feature].name,
      rise: weightedMean(values, units.weights),
      interval: meanInterval(values, units, PLAIN_95),
    };
  });
  return { features: measured.sort((a, b) => b.rise - a.rise), total: features.length, rows };
}

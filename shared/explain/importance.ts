import { range, sort, sum } from 'd3-array';
import { ALPHA, SHARED_TRAINING } from '../compare/compare';
import { meanInterval, unitsOf } from '../compare/units';
import { alikeSets } from '../explore/association';
import { rowLogLoss } from '../metrics/ranking';
import { gather, positionsWhere } from '../numerics/arrays/positions';
import { createRandom, shuffle } from '../numerics/random/random';
import { mean } from '../numerics/statistics/moments';
import { weightedMean, weightsAt } from '../numerics/statistics/weighted';
import { predict, type Pipeline } from '../pipeline/pipeline';
import { cellsAt } from '../table/cells-at';
import { countCodes } from '../table/classes';
import type { Dataset } from '../task/dataset';
import { allScoredPositions } from '../task/folds';
import { stratifiedSample } from '../task/sample';
import { scoreBasis } from '../task/validation';
import type { Result } from '../validation/result';
import { affordableRows, quickFit } from './sample';

/** Features that say much the same, shuffled together. Most sets hold one. */
export interface ImportantSet {
  features: string[];
  /** Of the log-loss. */
  rise: number;
  interval: [number, number];
  /** The rise is large enough to matter, and more than the luckiest of so many useless features would show. */
  isDriver: boolean;
}

export interface Importance {
  /** The largest rise first. Of very many features, the strongest only. */
  sets: ImportantSet[];
  /** How many features the model has. */
  total: number;
  /** How many rows were shuffled, of those that were scored. */
  rows: { shuffled: number; scored: number; basis: Result['basis'] };
}

/** More features than this are first narrowed down, by shuffling them in batches. */
const MOST_TRIED = 100;
const KEPT_BATCHES = 20;
const MOST_REPEATS = 10;
const FEWEST_ROWS = 200;
const SECONDS = 0.7;
/** A rise matters if it is this share of the log-loss of guessing. */
const LEAST_RISE = 0.002;
const MOST_ROWS = 5_000;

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
      return { fit: quickFit(fit), places, truth: places.map((at) => labels[stacked[at]]) };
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

function narrowDown(sets: number[][], rises: (features: number[]) => Float64Array): number[][] {
  if (sets.length <= MOST_TRIED) return sets;
  const batches = range(MOST_TRIED).map((batch) => sets.filter((_, at) => at % MOST_TRIED === batch));
  const strongestFirst = sort(batches, (batch) => -mean(rises(batch.flat())));
  return narrowDown(strongestFirst.slice(0, KEPT_BATCHES).flat(), rises);
}

/** Permutation importance. `fits` are a result's `scoringFits`, so that each row meets the fit that scored it. */
export function importance(dataset: Dataset, fits: Pipeline[], poll: () => void): Importance {
  const { foldOf, validation, features, groups, weights } = dataset;
  const scored = allScoredPositions(foldOf, validation);
  const sets = alikeSets(dataset, poll);
  const passes = sets.length > MOST_TRIED ? 3 * MOST_TRIED : sets.length + 1;
  const affordable = Math.max(FEWEST_ROWS, affordableRows(fits[0], SECONDS / passes));
  const source = { ...dataset, rows: scored, labels: gather(dataset.labels, scored) };
  const positions = stratifiedSample(source, Math.min(affordable, MOST_ROWS)).rows;
  const units = unitsOf(
    positions.length,
    groups && gather(groups, positions),
    weights && weightsAt(weights, positions),
  );
  const rows = { shuffled: positions.length, scored: scored.length, basis: scoreBasis(validation) };
  if (units.count < 2) return { sets: [], total: features.length, rows };

  const repeats = Math.min(MOST_REPEATS, Math.floor(affordable / positions.length));
  const rises = shuffler(dataset, fits, { positions, repeats }, poll);
  const inflation = validation.plan === 'cv' ? SHARED_TRAINING : 1;
  const guess = -sum(
    countCodes(source.labels, dataset.classes.length),
    (count) => count && (count / scored.length) * Math.log(count / scored.length),
  );
  const measured = narrowDown(sets, rises).map((set): ImportantSet => {
    const values = rises(set);
    const rise = weightedMean(values, units.weights);
    const [surely] = meanInterval(values, units, { alpha: ALPHA / sets.length, inflation });
    return {
      features: set.map((feature) => features[feature].name),
      rise,
      interval: meanInterval(values, units, { alpha: ALPHA, inflation }),
      isDriver: surely > 0 && rise > LEAST_RISE * guess,
    };
  });
  return { sets: sort(measured, ({ rise }) => -rise), total: features.length, rows };
}

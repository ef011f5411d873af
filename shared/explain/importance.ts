import { range, sort, sum } from 'd3-array';
import { ALPHA, SHARED_TRAINING } from '../compare/compare';
import { meanInterval, unitsOf, type Units } from '../compare/units';
import { alikeSets } from '../explore/association';
import { rowLogLoss } from '../metrics/ranking';
import { gather, positionsWhere } from '../numerics/arrays/positions';
import { drawPositions } from '../numerics/random/draw-positions';
import { createRandom } from '../numerics/random/random';
import { weightedMean } from '../numerics/statistics/weighted';
import { predict, type Pipeline } from '../pipeline/pipeline';
import { cellsAt } from '../table/cells-at';
import { countCodes } from '../table/classes';
import type { Dataset } from '../task/dataset';
import { allScoredPositions } from '../task/folds';
import { scoreBasis } from '../task/validation';
import type { Result } from '../validation/result';
import { affordableRows, quickFit } from './sample';

/** Features that say much the same, shuffled together. Most sets hold one. */
export interface ImportantSet {
  features: string[];
  /** Of the log-loss. */
  rise: number;
  interval: [number, number];
  /** The rise is large enough to matter, if it is no luck. */
  matters: boolean;
  /** It matters, and is more than the luckiest of so many useless features would show. */
  isDriver: boolean;
}

export interface Importance {
  /** The largest rise first. Of very many features, the strongest only. */
  sets: ImportantSet[];
  /** How many features the model has. */
  total: number;
  /** How many rows the strongest sets were shuffled in, of those that were scored. */
  rows: { shuffled: number; scored: number; basis: Result['basis'] };
}

/** More features than this are first narrowed down, by shuffling them in batches. */
const MOST_TRIED = 100;
const KEPT_BATCHES = 20;
/** So many of the strongest are measured again, with more rows and shuffles than all can have. */
const MEASURED_AGAIN = 10;
/** For each of the two rounds. */
const SECONDS = 0.7;
/** For each set. */
const [FEWEST_PREDICTIONS, MOST_PREDICTIONS] = [200, 30_000];
const MOST_REPEATS = 10;
/** A rise matters if it is this share of the log-loss of guessing. */
const LEAST_RISE = 0.002;

interface Sample {
  /** In the dataset. */
  positions: Int32Array;
  /** How often each is shuffled. */
  repeats: Int32Array;
  units: Units;
}

interface Shuffler {
  units: Units;
  /** Each sampled row's rise in log-loss when these features are shuffled. */
  rises: (features: number[]) => Float64Array;
}

/**
 * The rows of a rare class hold most of the evidence, so every class gets an equal share of the predictions: first for
 * its rows, and then for repeats. Weights put the classes back in proportion.
 */
function sampleOf(dataset: Dataset, scored: Int32Array, predictions: number): Sample {
  const { labels, classes, groups, weights, seed } = dataset;
  const scoredLabels = gather(labels, scored);
  const counts = countCodes(scoredLabels, classes.length);
  const share = Math.ceil(predictions / classes.length);
  const quotas = counts.map((count) => Math.min(count, share));
  const positions = gather(scored, drawPositions(scoredLabels, counts, quotas, createRandom([seed])));
  return {
    positions,
    repeats: positions.map((at) => Math.min(MOST_REPEATS, Math.floor(share / quotas[labels[at]]))),
    units: unitsOf(
      positions.length,
      groups && gather(groups, positions),
      Float64Array.from(positions, (at) => ((weights?.[at] ?? 1) * counts[labels[at]]) / quotas[labels[at]]),
    ),
  };
}

/** On as large a sample as leaves time for so many `passes`. */
function shuffler(
  dataset: Dataset,
  fits: Pipeline[],
  { scored, passes }: { scored: Int32Array; passes: number },
  poll: () => void,
): Shuffler {
  const { classes, positive, foldOf, labels, seed } = dataset;
  const affordable = Math.max(FEWEST_PREDICTIONS, affordableRows(fits[0], SECONDS / passes));
  const { positions, repeats, units } = sampleOf(dataset, scored, Math.min(affordable, MOST_PREDICTIONS));
  // Each sampled row once for each repeat, so that each fit predicts once for all of them.
  const sampledOf = Int32Array.from(range(positions.length).flatMap((at) => range(repeats[at]).fill(at)));
  const stacked = gather(positions, sampledOf);
  const rows = gather(dataset.rows, stacked);
  const random = createRandom([seed, passes]);
  const donors = rows.map(() => dataset.rows[scored[Math.floor(scored.length * random.uniform())]]);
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
    const totals = new Float64Array(positions.length);
    for (const { fit, places, truth } of blocks) {
      poll();
      const probabilities = predict(fit, { columns, index: places }, poll);
      const predicted = { classes, positive, truth, probabilities, groups: null };
      places.forEach((place, at) => (totals[sampledOf[place]] += rowLogLoss(predicted, at)));
    }
    return totals;
  };
  const before = losses([]);
  return {
    units,
    rises: (features) => losses(features).map((loss, at) => (loss - before[at]) / repeats[at]),
  };
}

function narrowDown(sets: number[][], { units, rises }: Shuffler): number[][] {
  if (sets.length <= MOST_TRIED) return sets;
  const batches = range(MOST_TRIED).map((batch) => sets.filter((_, at) => at % MOST_TRIED === batch));
  const strongestFirst = sort(batches, (batch) => -weightedMean(rises(batch.flat()), units.weights));
  return narrowDown(strongestFirst.slice(0, KEPT_BATCHES).flat(), { units, rises });
}

/** Permutation importance. `fits` are a result's `scoringFits`, so that each row meets the fit that scored it. */
export function importance(dataset: Dataset, fits: Pipeline[], poll: () => void): Importance {
  const { foldOf, validation, features, labels, classes } = dataset;
  const scored = allScoredPositions(foldOf, validation);
  const sets = alikeSets(dataset, poll);
  const inflation = validation.plan === 'cv' ? SHARED_TRAINING : 1;
  const guess = -sum(
    countCodes(gather(labels, scored), classes.length),
    (count) => count && (count / scored.length) * Math.log(count / scored.length),
  );
  const measure = (set: number[], { units, rises }: Shuffler): ImportantSet => {
    const values = rises(set);
    const rise = weightedMean(values, units.weights);
    const matters = rise > LEAST_RISE * guess;
    // Only a rise can be a false alarm, so the test is one-sided.
    const [surely] = meanInterval(values, units, { alpha: (2 * ALPHA) / sets.length, inflation });
    return {
      features: set.map((feature) => features[feature].name),
      rise,
      interval: meanInterval(values, units, { alpha: ALPHA, inflation }),
      matters,
      isDriver: matters && surely > 0,
    };
  };
  const found = (measured: ImportantSet[], { units }: Shuffler): Importance => ({
    sets: sort(measured, ({ rise }) => -rise),
    total: features.length,
    rows: { shuffled: units.unitOf.length, scored: scored.length, basis: scoreBasis(validation) },
  });

  const passes = sets.length > MOST_TRIED ? 3 * MOST_TRIED : sets.length + 1;
  const first = shuffler(dataset, fits, { scored, passes }, poll);
  if (first.units.count < 2) return found([], first);
  const tried = narrowDown(sets, first);
  const measured = tried.map((set) => measure(set, first));
  if (sets.length <= MEASURED_AGAIN) return found(measured, first);

  const second = shuffler(dataset, fits, { scored, passes: MEASURED_AGAIN + 1 }, poll);
  const strongest = sort(tried.keys(), (at) => -measured[at].rise).slice(0, MEASURED_AGAIN);
  for (const at of strongest) measured[at] = measure(tried[at], second);
  return found(measured, second);
}

import { range } from 'd3-array';
import { rowLogLoss } from '../metrics/ranking';
import type { Figure } from '../present/figures/figure';
import type { Learned } from '../validation/fit-split';
import { quickPrediction, rowWork } from '../validation/quick-prediction';
import { formatCount, plural } from '../core/format';
import type { ModelKind } from '../models/model';
import { releaseMatrix } from '../wasm/matrix/design-matrix';
import { mean } from '../numerics/statistics/moments';
import { gather, positionsWhere, valuesAt } from '../numerics/arrays/positions';
import { createRandom, shuffle } from '../numerics/random/random';
import { type Column, isNumeric } from '../table/table';
import type { Dataset } from '../task/dataset';
import { encode } from '../preprocess/encoding';
import { allScoredPositions } from '../task/folds';
import { stratifiedSample } from '../task/sample';
import { scoreBasis } from '../task/validation';
import { meanInterval, PLAIN_95, unitsOf } from '../compare/units';

const SHOWN = 15;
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
function affordableRows({ size, features }: Dataset, kind: ModelKind): number {
  const sampled = kind.predictDraw !== undefined;
  const rowCost = LEAST_ROW_COST + (sampled ? DRAWS : 1) * rowWork({ ...size, sampled });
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
  { kind, fits }: { kind: ModelKind; fits: Learned[] },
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
      return { ...fit, places, truth: places.map((at) => labels[stacked[at]]) };
    })
    .filter(({ places }) => places.length > 0);

  const losses = (features: number[]): Float64Array => {
    const columns = [...intact];
    for (const feature of features) columns[feature] = cellsAt(dataset.features[feature], donors);
    const means = new Float64Array(count);
    for (const { encoding, parameters, places, truth } of blocks) {
      poll();
      const { matrix } = encode(encoding, columns, places, poll);
      const probabilities = quickPrediction(kind, parameters, DRAWS, poll)(matrix);
      releaseMatrix(matrix);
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

function captionOf(dataset: Dataset, sampled: number, scored: number): string {
  const { features, validation } = dataset;
  const rows = plural(scored, `${scoreBasis(validation)} row`);
  return [
    `How much worse the predictions get when a feature is shuffled among ${sampled < scored ? `${formatCount(sampled)} of ` : ''}the ${rows}, with 95% intervals.`,
    'Features that say the same can hide each other.',
    ...(features.length > SHOWN ? [`These are the top ${SHOWN} of ${formatCount(features.length)}.`] : []),
  ].join(' ');
}

/** Permutation importance. `fits` are a result's `scoringFits`, so that each row meets the fit that scored it. */
export function importance(dataset: Dataset, kind: ModelKind, fits: Learned[], poll: () => void): Figure {
  const { foldOf, validation, features, groups } = dataset;
  const scored = allScoredPositions(foldOf, validation);
  const affordable = affordableRows(dataset, kind);
  const source = { ...dataset, rows: scored, labels: gather(dataset.labels, scored) };
  const positions = stratifiedSample(source, Math.min(affordable, MOST_ROWS)).rows;
  const units = unitsOf(positions.length, groups && gather(groups, positions));
  const frame = {
    title: 'Importance of the features',
    caption: captionOf(dataset, positions.length, scored.length),
    x: { title: 'Rise in log-loss' },
  };
  if (units.count < 2)
    return { ...frame, y: { title: 'Feature' }, series: [], empty: 'Too little is held out to shuffle.' };

  const repeats = Math.min(MOST_REPEATS, Math.floor(affordable / positions.length));
  const rises = shuffler(dataset, { kind, fits }, { positions, repeats }, poll);
  const top = narrowDown(range(features.length), rises)
    .map((feature) => {
      const values = rises([feature]);
      return {
        name: features[feature].name,
        rise: mean(values),
        interval: meanInterval(values, units, PLAIN_95),
      };
    })
    .sort((a, b) => b.rise - a.rise)
    .slice(0, SHOWN);
  const y = range(top.length);
  return {
    ...frame,
    y: { title: 'Feature', names: top.map(({ name }) => name) },
    series: [
      { name: 'Rise', kind: 'points', ink: 'accent', unlisted: true, x: top.map(({ rise }) => rise), y },
      {
        name: '95% interval',
        kind: 'ranges',
        ink: 'accent',
        unlisted: true,
        x: top.flatMap(({ interval }) => interval),
        y: y.flatMap((place) => [place, place]),
      },
    ],
  };
}

import { range, sum } from 'd3-array';
import { z } from 'zod';
import { bytes, count, float64s, int32s, numbers } from '../../core/stored';
import { positionsWhere } from '../../numerics/arrays/positions';
import type { Random } from '../../numerics/random/random';
import { binnedColumns, type Binned } from '../../preprocess/bins/binning';
import { assignFolds } from '../../task/folds';
import { countGroups, renumberGroups } from '../../task/groups';
import { liveCurve, thinnedIterations } from '../ascent/thinning';
import { costOf, UNVECTORISED } from '../cost';
import type { Fit, FitContext, ModelKind, TrainingData } from '../model';
import { canHoldOut } from '../tuning/inner-folds';
import { Booster, startingScores } from './booster';
import { predictEnsemble, Trees, type Ensemble } from './ensemble';
import { Grower, type Growth } from './grower';
import { growthFor, MOST_AUTOMATIC_ITERATIONS, SETTINGS, type BoostingSettings } from './settings';

/** The loss is measured so often, and at least so many iterations are tried past its lowest. */
const CHECK_EVERY = 5;
const PATIENCE = 20;
/** What an automatic run typically comes to, times its step size. */
const TYPICAL_CLIMB = 14;
const MOST_KEPT_ITERATIONS = 200;

interface Boosted extends Ensemble {
  /** Of a final fit: that of all its training rows, before the first iteration and after each. */
  logLikelihood: Float64Array | null;
}

/** The training rows are dealt into `folds`, and the first `runs` of those are each held out of one run. */
function innerRuns(rows: number): { folds: number; runs: number } {
  return rows < 1_000
    ? { folds: 5, runs: 5 }
    : rows < 20_000
      ? { folds: 4, runs: 3 }
      : { folds: 10, runs: 1 };
}

/** Classes that are all but separable go on improving for long, which a large table cannot wait for. */
function mostIterations(work: number, { stepSize }: Growth): number {
  return Math.min(
    MOST_AUTOMATIC_ITERATIONS,
    work > 100_000 ? Math.ceil((2 * TYPICAL_CLIMB) / stepSize) : Infinity,
  );
}

function divideRows(
  data: TrainingData<Binned>,
  stopsEarly: boolean,
  random: Random,
): [training: Int32Array, held: Int32Array][] {
  if (!stopsEarly) return [[positionsWhere(data.rows, () => true), new Int32Array(0)]];
  const plan = innerRuns(data.rows);
  const groups = data.groups && renumberGroups(data.groups);
  const folds = Math.min(plan.folds, groups ? countGroups(groups) : data.rows);
  const foldOf = assignFolds(
    data.labels,
    { plan: 'cv', folds },
    Math.floor(random.uniform() * 2 ** 32),
    groups,
  );
  return range(Math.min(plan.runs, folds)).map((fold) => [
    positionsWhere(data.rows, (row) => foldOf[row] !== fold),
    positionsWhere(data.rows, (row) => foldOf[row] === fold),
  ]);
}

/** Without a number of iterations, several runs go abreast until their held rows stop improving, and are averaged. */
function fit(
  data: TrainingData<Binned>,
  settings: BoostingSettings,
  { final, random, poll, progress }: FitContext,
): Fit<Boosted> {
  const growth = growthFor({ rows: data.rows, classes: data.classes.length }, settings);
  const stopsEarly = settings.iterations === null && canHoldOut(data);
  const most =
    settings.iterations ?? (stopsEarly ? mostIterations(data.rows * data.classes.length, growth) : PATIENCE);
  const trees = new Trees();
  const grower = new Grower(data, growth, trees, poll);
  const divided = divideRows(data, stopsEarly, random);
  const boosters = divided.map(
    ([training, held]) => new Booster(data, training, held, grower, settings, random),
  );
  const meanLoss = (which: 'held' | 'training'): number =>
    sum(boosters, (booster) => booster.loss(which)) /
    sum(divided, ([training, held]) => (which === 'held' ? held : training).length);

  const logLikelihood = new Float64Array(most + 1);
  const record = (iteration: number): unknown =>
    final && (logLikelihood[iteration] = -data.rows * meanLoss('training'));
  const [checked, losses]: number[][] = [[], []];
  let [done, best] = [0, 0];
  record(0);
  while (done < most && !(stopsEarly && done > checked[best] * 1.2 + PATIENCE)) {
    for (const booster of boosters) booster.advance();
    trees.endIteration();
    record(++done);
    if (stopsEarly && (done === 1 || done % CHECK_EVERY === 0)) {
      checked.push(done);
      if (losses.push(meanLoss('held')) > 1 && losses[losses.length - 1] < losses[best])
        best = losses.length - 1;
    }
    progress(stopsEarly ? 1 - Math.exp((-done * growth.stepSize) / TYPICAL_CLIMB) : done / most, () =>
      liveCurve(logLikelihood, done),
    );
  }

  const iterations = stopsEarly ? checked[best] : most;
  const ensemble = trees.pack(iterations, 1 / boosters.length, startingScores(data));
  const { stepSize, leaves } = growth;
  const curves = [{ stepSize, values: checked, losses }];
  return {
    parameters: { ...ensemble, logLikelihood: final ? logLikelihood.slice(0, iterations + 1) : null },
    warnings: [],
    ...(stopsEarly && {
      tuning: {
        chosen: { stepSize, iterations, leaves },
        loss: losses[best],
        folds: boosters.length,
        setting: 'iterations',
        curves,
      },
    }),
  };
}

export const boosting: ModelKind<BoostingSettings, Boosted, Binned> = {
  id: 'boosting',
  version: 1,
  input: binnedColumns,
  stored: z.object({
    columns: int32s,
    rules: int32s,
    gapsRight: bytes,
    sets: bytes,
    links: int32s,
    values: float64s,
    roots: int32s,
    treesPerIteration: count,
    start: numbers,
    logLikelihood: float64s.nullable(),
  }),
  label: 'Boosted trees',
  summary:
    'Small trees, each mending the mistakes of those before. Often the best on large tables of mixed columns.',
  settings: SETTINGS,

  method: ({ iterations }) =>
    `Gradient boosting of histogram trees on the log-loss, with gaps and categories as they are.${iterations === null ? ' It runs in folds of the training rows, stops when their held-out loss stops falling, and averages the runs.' : ''}`,

  estimate(size, settings) {
    const { rows, features, classes } = size;
    const { stepSize, leaves } = growthFor(size, settings);
    const runs = settings.iterations === null ? innerRuns(rows).runs : 1;
    const iterations =
      settings.iterations ?? Math.min(MOST_AUTOMATIC_ITERATIONS, PATIENCE + TYPICAL_CLIMB / stepSize);
    const tried = Math.max(Math.min(3, features), settings.featureShare * features);
    const trees = runs * iterations * (classes > 2 ? classes : 1);
    const nanoseconds =
      rows * (50 + Math.log2(leaves) * (8 + tried)) + leaves * tried * 10 * Math.min(64, rows / 8);
    return costOf(
      UNVECTORISED * trees * nanoseconds,
      runs * rows * (24 + 16 * classes) + 40 * trees * leaves,
    );
  },

  fit,

  describe({ logLikelihood }, { rows, classes }, settings) {
    if (!logLikelihood) return { parts: {}, warnings: [] };
    const iterations = Int32Array.from(thinnedIterations(logLikelihood.length - 1, MOST_KEPT_ITERATIONS));
    return {
      parts: {
        history: {
          logLikelihood,
          iterations,
          names: [],
          weights: new Float64Array(0),
          standardized: false,
          stepSize: growthFor({ rows, classes: classes.length }, settings).stepSize,
        },
      },
      warnings: [],
    };
  },

  predict: predictEnsemble,
  rowWork: ({ roots }) => 12 * roots.length,
  atIteration: (boosted, iteration) => ({
    ...boosted,
    roots: boosted.roots.subarray(0, iteration * boosted.treesPerIteration),
  }),
};

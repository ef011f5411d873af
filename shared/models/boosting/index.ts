import { range, sum } from 'd3-array';
import { z } from 'zod';
import { bytes, count, float64s, int32s, numbers } from '../../core/stored';
import { drawSeed, type Random } from '../../numerics/random/random';
import { binnedColumns, type Binned } from '../../preprocess/bins/binning';
import { countCodes } from '../../table/classes';
import { dealFolds } from '../../task/folds';
import { withMemory } from '../../wasm/matrix/design-matrix';
import type { KernelMemory } from '../../wasm/memory/kernel-memory';
import { liveCurve, thinnedIterations } from '../ascent/thinning';
import { costOf, UNVECTORISED } from '../cost';
import { outgrowsCache } from '../forest/cache';
import type { Fit, FitContext, Labels, ModelKind, TrainingData } from '../model';
import { canHoldOut } from '../tuning/inner-folds';
import { ensembleContributions } from './contributions';
import type { Ensemble } from './ensemble';
import { ensembleExpressions } from './expressions';
import { Grower } from './grower';
import { predictEnsemble, predictStages } from './predict';
import {
  binsTried,
  columnsTried,
  growthFor,
  MOST_AUTOMATIC_ITERATIONS,
  scoresOf,
  SETTINGS,
  type BoostingSettings,
  type Growth,
} from './settings';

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
  if (rows < 1_000) return { folds: 5, runs: 5 };
  return rows < 20_000 ? { folds: 4, runs: 3 } : { folds: 10, runs: 1 };
}

/** Classes that are all but separable go on improving for long, which a large table cannot wait for. */
function mostIterations(work: number, { stepSize }: Growth): number {
  return Math.min(
    MOST_AUTOMATIC_ITERATIONS,
    work > 100_000 ? Math.ceil((2 * TYPICAL_CLIMB) / stepSize) : Infinity,
  );
}

/** The scores at which every row has the classes' shares, none of which is 0. */
function startingScores({ labels, classes }: Labels): number[] {
  const logs = countCodes(labels, classes.length).map((count) => Math.log(count || 0.5));
  return classes.length === 2 ? [logs[1] - logs[0]] : logs;
}

/** For each run, 1 for the rows that it holds out. */
function holdOut(data: TrainingData<Binned>, random: Random): Uint8Array[] {
  const plan = innerRuns(data.rows);
  const { folds, foldOf } = dealFolds(data.labels, data.groups, plan.folds, drawSeed(random));
  return range(Math.min(plan.runs, folds)).map(
    (fold) => new Uint8Array(foldOf.map((own) => +(own === fold))),
  );
}

/** Without a number of iterations, several runs go abreast until their held rows stop improving, and are averaged. */
function boost(
  memory: KernelMemory,
  data: TrainingData<Binned>,
  settings: BoostingSettings,
  { final, random, poll, progress }: FitContext,
): Fit<Boosted> {
  const growth = growthFor({ rows: data.rows, classes: data.classes.length }, settings);
  const stopsEarly = settings.iterations === null && canHoldOut(data);
  const most =
    settings.iterations ?? (stopsEarly ? mostIterations(data.rows * data.classes.length, growth) : PATIENCE);
  const start = startingScores(data);
  const held = stopsEarly ? holdOut(data, random) : [new Uint8Array(data.rows)];
  const heldRows = sum(held, (marks) => sum(marks));
  const grower = new Grower(memory, data, growth, random, poll);
  const runs = held.map((marks) => grower.steps.addRun(marks, start));

  const logLikelihood = new Float64Array(most + 1);
  /** Records how the training rows fare, and gives the held rows' mean loss. */
  const assess = (iteration: number): number => {
    const sums = runs.map((run) => grower.steps.assess(run));
    const trainingRows = runs.length * data.rows - heldRows;
    logLikelihood[iteration] = (-data.rows * sum(sums, ({ training }) => training)) / trainingRows;
    return sum(sums, (own) => own.held) / heldRows;
  };
  const [checked, losses]: number[][] = [[], []];
  let [done, best] = [0, 0];
  assess(0);
  while (done < most && !(stopsEarly && done > checked[best] * 1.2 + PATIENCE)) {
    for (const run of runs) grower.advance(run);
    grower.trees.endIteration();
    const loss = assess(++done);
    if (stopsEarly && (done === 1 || done % CHECK_EVERY === 0)) {
      checked.push(done);
      if (losses.push(loss) > 1 && loss < losses[best]) best = losses.length - 1;
    }
    progress(stopsEarly ? 1 - Math.exp((-done * growth.stepSize) / TYPICAL_CLIMB) : done / most, () =>
      liveCurve(logLikelihood, done),
    );
  }

  const iterations = stopsEarly ? checked[best] : most;
  const ensemble = grower.trees.pack(iterations, 1 / runs.length, start);
  const { stepSize, leaves } = growth;
  const curves = [{ stepSize, values: checked, losses }];
  return {
    parameters: { ...ensemble, logLikelihood: final ? logLikelihood.slice(0, iterations + 1) : null },
    warnings: [],
    ...(stopsEarly && {
      tuning: {
        chosen: { stepSize, iterations, leaves },
        ruled: ['stepSize', 'leaves'],
        loss: losses[best],
        folds: runs.length,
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
    covers: int32s,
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
    const tried = columnsTried(features, settings);
    const bins = Math.min(binsTried(rows), rows / 3);
    const trees = runs * iterations * scoresOf(classes);
    const fetching = outgrowsCache(size) ? 1.5 : 1;
    const nanoseconds =
      rows * (14 + fetching * Math.log2(leaves) * (2.5 + 0.6 * settings.rowShare * tried)) +
      leaves * (1_000 + 2.5 * tried * bins);
    const bytes =
      rows * (2 * features + 32 + runs * 16 * scoresOf(classes)) +
      leaves * (16 * tried * Math.min(binsTried(rows), rows) + 60 * trees);
    return costOf(UNVECTORISED * trees * nanoseconds, bytes);
  },

  fit: (data, settings, context) => withMemory((memory) => boost(memory, data, settings, context)),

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

  contributions: ensembleContributions,
  expressions: ensembleExpressions,
  sqlOnly: true,
  predict: predictEnsemble,
  predictStages,
  rowWork: ({ roots, columns }) => roots.length + columns.length / 8,
  atIteration: (boosted, iteration) => ({
    ...boosted,
    roots: boosted.roots.subarray(0, iteration * boosted.treesPerIteration),
  }),
};

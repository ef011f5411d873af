import { least, min, minIndex, sum } from 'd3-array';
import { plural } from '../../core/format';
import { Problem } from '../../core/problem';
import { addScaled } from '../../numerics/algebra/vectors';
import { tidy } from '../../numerics/scalars/tidy';
import { climb, hasFallen } from '../ascent/climb';
import { AscentObjective } from '../ascent/objective';
import { STANDARDISE, type AscentSettings } from '../ascent/settings';
import { costOf } from '../cost';
import { linearModel } from '../linear/linear-model';
import { workForSize } from '../linear/work';
import type { FitContext, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { innerFolds, innerPlan, type InnerFold } from './inner-folds';
import type { Tuner } from './tunable';

/** Multiples of the step size that is sure to raise the objective, which is often far smaller than it need be. */
const STEP_SIZE_MULTIPLES = [10, 3, 1, 1 / 3];
const LONGEST_RUN = 2000;
const SHORT_RUN = 30;
const CHECKPOINTS = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, LONGEST_RUN];
/** A run is given up so many checkpoints past its lowest loss: it is learning noise. */
const PATIENCE = 2;
/** A shorter run is preferred where its loss is within this share of the lowest. */
const AS_GOOD = 1e-3;

interface Trial {
  stepSize: number;
  iterations: number;
  loss: number;
}

/** Runs the ascent in all folds together, scoring at each checkpoint. Empty where any fold's objective falls. */
function tryStepSize(
  stepSize: number,
  most: number,
  folds: InnerFold[],
  ascents: AscentObjective[],
  progress: (share: number) => void,
): Trial[] {
  const weights = ascents.map(({ size }) => new Float64Array(size));
  ascents.forEach((ascent, fold) => ascent.moveTo(weights[fold]));
  const objective = (): number => sum(ascents, (ascent) => ascent.objective);
  const trials: Trial[] = [];
  let done = 0;
  for (const iterations of CHECKPOINTS.filter((checkpoint) => checkpoint <= most)) {
    const start = objective();
    for (const [fold, ascent] of ascents.entries()) {
      for (let made = 0; made < iterations - done; made++) {
        progress((done + (fold * (iterations - done) + made) / ascents.length) / most);
        const before = ascent.objective;
        addScaled(weights[fold], stepSize / ascent.rows.matrix.rows, ascent.gradient);
        ascent.moveTo(weights[fold]);
        if (hasFallen(before, ascent.objective)) return [];
      }
    }
    done = iterations;
    const loss = sum(folds, ({ training, loss }, fold) =>
      loss(linearModel(training, ascents[fold].rows, ascents[fold].standardizedWeights)),
    );
    trials.push({ stepSize, iterations, loss });
    const converged = !hasFallen(objective(), start);
    if (converged || minIndex(trials, (trial) => trial.loss) + PATIENCE < trials.length) break;
  }
  return trials;
}

function shortestOfBest(trials: Trial[]): Trial | undefined {
  const lowest = min(trials, ({ loss }) => loss) ?? 0;
  const good = trials.filter(({ loss }) => loss <= lowest * (1 + AS_GOOD));
  return least(good, (a, b) => a.iterations - b.iterations || a.loss - b.loss);
}

/** The runs that climb steadily, in the folds and on all the training rows, from the largest step size down. */
function tryStepSizes(
  data: TrainingData,
  folds: InnerFold[],
  settings: AscentSettings,
  context: FitContext,
): Trial[][] {
  const whole = new AscentObjective(data, settings, context.poll);
  const ascents = folds.map(({ training }) => new AscentObjective(training, settings, context.poll));
  const safe = Math.min(...[whole, ...ascents].map((ascent) => ascent.safeStepSize()));
  // Features of absurd size overflow the bound.
  if (!(safe > 0)) return [];
  const climbsOnAll = ({ stepSize, iterations }: Trial): boolean => {
    const quiet = { ...context, final: false, progress: context.poll };
    const run = climb(whole, { ...settings, stepSize, iterations }, quiet);
    return run.falls === 0 && run.iterations === iterations;
  };
  const runs: Trial[][] = [];
  STEP_SIZE_MULTIPLES.forEach((multiple, at) => {
    const stepSize = tidy(multiple * safe, Math.floor);
    // Given longer, a smaller step size would only retrace the path of a larger one.
    const most = Math.max(SHORT_RUN, shortestOfBest(runs.flat())?.iterations ?? LONGEST_RUN);
    const trials = tryStepSize(stepSize, most, folds, ascents, (share) =>
      context.progress((at + share) / STEP_SIZE_MULTIPLES.length),
    );
    const lowest = least(trials, ({ loss }) => loss);
    if (lowest && (stepSize <= safe || climbsOnAll(lowest))) runs.push(trials);
  });
  return runs;
}

function curveOf(trials: Trial[]): Tuning['curves'][number] {
  return {
    stepSize: trials[0].stepSize,
    values: trials.map(({ iterations }) => iterations),
    losses: trials.map(({ loss }) => loss),
  };
}

export const STEP_SIZE_TUNER: Tuner<AscentSettings> = {
  keys: ['stepSize', 'iterations'],
  help: 'Chooses the step size and iterations that predict best in folds of the training rows.',
  costliest: { iterations: LONGEST_RUN },

  estimate(whole) {
    const { folds, size, bytes } = innerPlan(whole);
    const work = workForSize(size);
    // Most runs fall, converge or overfit early, and together come to about one of the longest.
    return costOf(folds * LONGEST_RUN * (work.pass + 10 * work.parameters), bytes);
  },

  choose(data, settings, context) {
    const folds = innerFolds(data, context);
    const runs = tryStepSizes(data, folds, settings, context);
    for (const fold of folds) fold.release();
    const best = shortestOfBest(runs.flat());
    if (!best)
      throw new Problem('no-step-size', 'No step size climbs on features of this size.', STANDARDISE);
    return {
      chosen: { stepSize: best.stepSize, iterations: best.iterations },
      loss: best.loss,
      folds: folds.length,
      setting: 'iterations',
      curves: runs.map(curveOf),
    };
  },

  reword(warning, { iterations, standardize }) {
    if (warning.code !== 'not-converged') return warning;
    // Unscaled features slow every iteration, so a flat curve says nothing of how well the optimum predicts.
    if (warning.remedy?.settings?.standardize) return { ...warning, remedy: STANDARDISE };
    if (iterations < LONGEST_RUN) {
      const message = `Tuning stopped the climb after ${plural(iterations, 'iteration')}, short of the top, because climbing on did not predict better.`;
      return { code: 'stopped-early', message, note: true };
    }
    const message = `${warning.message} Tuning tries no longer runs.`;
    return { ...warning, message, ...(!standardize && { remedy: STANDARDISE }) };
  },
};

import { designMatrix, type Encoding } from '../../preprocess/design/encoding';
import { costOf } from '../cost';
import { linearContributions } from '../linear/contributions';
import { linearExpressions } from '../linear/expressions';
import { linearModel, predictLinear } from '../linear/linear-model';
import { optimumWork } from '../linear/optimum';
import { workForSize } from '../linear/work';
import { storedAscent } from '../stored';
import { STEP_SIZE_TUNER } from '../tuning/step-size';
import { tunable, type QuickKind } from '../tuning/tunable';
import { climb } from './climb';
import { describeAscent } from './describe';
import { AscentObjective } from './objective';
import { overshootWarning } from './overshoot';
import { modelAtIteration, type AscentParameters } from './parameters';
import { ASCENT_SETTINGS, type AscentSettings } from './settings';
import { keptIterationCount } from './thinning';

/** What an iteration costs on no rows at all, in multiplications. */
const ITERATION_OVERHEAD = 500;

const untuned: QuickKind<AscentSettings, AscentParameters> = {
  id: 'ascent',
  version: 2,
  input: designMatrix,
  stored: storedAscent,
  takesTerms: true,
  approximates: 'logistic',
  label: 'Gradient ascent',
  summary: 'Logistic regression learned step by step, so that you can watch it climb and tune how it does.',
  settings: ASCENT_SETTINGS,

  method: () =>
    `Logistic regression (a softmax for more than two classes) by gradient ascent: from zero weights, each iteration adds the step size times the gradient of the mean log-likelihood, less any penalty.`,

  estimate(size, { iterations, l2 }) {
    const work = workForSize(size);
    const climbing = iterations * (work.pass + 10 * work.parameters + ITERATION_OVERHEAD);
    const judging = optimumWork(work) + (l2 === 0 && work.dense ? 2 * work.hessian : 0);
    // The history is copied once, when the run ends.
    const history = 2 * 8 * (iterations + keptIterationCount(iterations, work.parameters) * work.parameters);
    return costOf(climbing + judging, work.bytes + history);
  },

  fit(data, settings, context) {
    const ascent = new AscentObjective(data, settings, context.poll);
    const run = climb(ascent, settings, context);
    const warning = overshootWarning(run, ascent, settings);
    return {
      parameters: {
        model: linearModel(data, ascent.rows, run.weights),
        overshot: warning !== null,
        path: run.trace && { trace: run.trace, frame: ascent.frame },
      },
      warnings: warning ? [warning] : [],
    };
  },

  describe: describeAscent,
  predict: ({ model }, { matrix }, poll) => predictLinear(model, matrix, poll),
  contributions: ({ model }, encoding: Encoding, reference, poll) =>
    linearContributions(model, encoding, reference, poll),
  expressions: ({ model }, encoding: Encoding, features, stages) =>
    linearExpressions(model, encoding, features, stages),
  atIteration: (parameters, iteration) => ({ ...parameters, model: modelAtIteration(parameters, iteration) }),
};

export const ascent = tunable(untuned, STEP_SIZE_TUNER);

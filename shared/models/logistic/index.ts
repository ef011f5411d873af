import { formatNumber } from '../../core/format';
import type { Warning } from '../../core/problem';
import { tidy } from '../../numerics/scalars/tidy';
import { designMatrix } from '../../preprocess/design/encoding';
import { costOf } from '../cost';
import { linearModel, predictLinear, type LinearModel } from '../linear/linear-model';
import { findOptimum, optimumWork } from '../linear/optimum';
import { L2_SETTING, penalize, type PenaltySettings } from '../linear/penalized';
import { workForSize } from '../linear/work';
import { storedLinear } from '../stored';
import { PENALTY_TUNER } from '../tuning/penalty';
import { tunable, type QuickKind } from '../tuning/tunable';
import { describeLogistic } from './describe';

function stalledWarning({ l2 }: PenaltySettings): Warning {
  const stronger = Math.min(tidy(Math.max(1, 10 * l2), Math.floor), L2_SETTING.max);
  return {
    code: 'not-converged',
    message: 'The fit stopped short of its optimum, which the data barely determine.',
    remedy: {
      label: `Use a penalty of ${formatNumber(stronger, 1)}`,
      settings: { l2: stronger, standardize: true },
    },
  };
}

const untuned: QuickKind<PenaltySettings, LinearModel> = {
  id: 'logistic',
  version: 1,
  input: designMatrix,
  stored: storedLinear,
  label: 'Logistic regression',
  summary: 'The standard linear classifier, fitted to convergence, with odds ratios and their intervals.',
  settings: {
    l2: { ...L2_SETTING, default: 1, slider: { min: 1e-3, max: 1e3 } },
    standardize: {
      type: 'toggle',
      label: 'Standardise',
      help: 'Penalises each slope per standard deviation of its feature, so that units do not matter.',
      default: true,
      rare: true,
    },
  },

  method: () =>
    `Logistic regression (a softmax for more than two classes) that maximises the log-likelihood less the penalty times half the squared slopes, by Newton's method or L-BFGS.`,

  estimate(size, { l2 }) {
    const work = workForSize(size);
    // The intervals take a Hessian and its inverse; looking for separation takes two more.
    const describing = work.dense ? (l2 > 0 ? 1.5 : 3.5) * work.hessian : 0;
    return costOf(optimumWork(work) + describing, work.bytes);
  },

  fit(data, settings, context) {
    const problem = penalize(data, settings, context.poll);
    const { position, converged } = findOptimum(problem, context.progress);
    return {
      parameters: linearModel(data, problem.rows, position.point),
      warnings: converged ? [] : [stalledWarning(settings)],
    };
  },

  describe: describeLogistic,
  predict: (model, { matrix }, poll) => predictLinear(model, matrix, poll),
};

export const logistic = tunable(untuned, PENALTY_TUNER);

import { isLasso } from '../../core/work/settings';
import { codedDesign, type CodedDesign } from '../../preprocess/design/coded';
import { designMatrix } from '../../preprocess/design/encoding';
import { checkTerms, withoutCoded } from '../../task/size';
import { costOf, inTurn } from '../cost';
import { linearContributions } from '../linear/contributions';
import { linearExpressions } from '../linear/expressions';
import { predictLinear } from '../linear/linear-model';
import { optimumWork } from '../linear/optimum';
import { L2_SETTING } from '../linear/penalized';
import { workForSize } from '../linear/work';
import { storedLogistic } from '../stored';
import { PENALTY_TUNER } from '../tuning/penalty';
import { tunable, type QuickKind } from '../tuning/tunable';
import { describeLogistic } from './describe';
import { fitLogistic, hasManyTerms, type LogisticModel, type LogisticSettings } from './estimator';
import { describeLasso, fitLasso, keptTerms, L1_SETTING, lassoCost } from './lasso';
import { predictCoded } from './levels/scores';
import { shrinkingCost } from './levels/shrink';
import { describeMethod } from './method';

/**
 * What the automatic penalty adds, as a share of tuning over the whole path. A rare level often separates its rows,
 * which calls for Firth's method. Otherwise it is a short, rough path, or the search for separation.
 */
const AUTOMATIC_SHARE = { firth: 0.8, other: 0.2 };
/** Of some dozens of small fits, whatever their size. */
const SETTING_UP_SECONDS = 0.01;

const untuned: QuickKind<LogisticSettings, LogisticModel> = {
  id: 'logistic',
  version: 2,
  input: codedDesign,
  stored: storedLogistic,
  takesTerms: true,
  takesWeights: true,
  label: 'Logistic regression',
  summary: 'The standard linear classifier, fitted to convergence, with odds ratios and their intervals.',
  settings: {
    l2: {
      ...L2_SETTING,
      label: 'Penalty',
      help: 'Pulls the slopes towards zero; 0 turns it off. Left empty, it is chosen from the training rows.',
      default: null,
      slider: { min: 1e-3, max: 1e3 },
    },
    standardize: {
      type: 'toggle',
      label: 'Standardise',
      help: 'Penalises each slope per standard deviation of its feature, so that units do not matter.',
      default: true,
      rare: true,
    },
  },

  method: (_, model) => describeMethod(model),

  estimate(size, { l2 }) {
    const work = workForSize(size);
    // The intervals take a Hessian and its inverse; looking for separation takes two more.
    const describing = work.dense ? (l2 ? 1.5 : 3.5) * work.hessian : 0;
    const fitting = costOf(optimumWork(work) + describing, work.bytes);
    if (l2 !== null) return fitting;
    // How many events there are is not known here, so a third of the rows stands for them.
    const many = hasManyTerms(size.terms, size.classes, size.rows / 3);
    const hasLevels = size.terms > size.numberTerms;
    const tuning = PENALTY_TUNER.estimate(size);
    const share = hasLevels && !many ? AUTOMATIC_SHARE.firth : AUTOMATIC_SHARE.other;
    const seconds = fitting.seconds + share * tuning.seconds + (many || hasLevels ? SETTING_UP_SECONDS : 0);
    return { ...(many ? tuning : fitting), seconds };
  },

  fit: fitLogistic,
  describe: describeLogistic,
  contributions: linearContributions,
  expressions: linearExpressions,
  predict: (model, { matrix, coded }: CodedDesign, poll) =>
    coded ? predictCoded(model, matrix, coded, poll) : predictLinear(model, matrix, poll),
};

const tuned = tunable(untuned, PENALTY_TUNER);

/** Without a penalty nothing is shrunk, so rare levels are pooled. */
function shrinksLevels({ l2, tune }: LogisticSettings & { tune: boolean }): boolean {
  return tune || l2 !== 0;
}

const ridge: typeof tuned = {
  ...tuned,

  estimate(size, settings) {
    if (!size.coded || !shrinksLevels(settings)) {
      checkTerms(size);
      return tuned.estimate(size, settings);
    }
    return inTurn(tuned.estimate(withoutCoded(size), settings), shrinkingCost(size));
  },
};

export const logistic: QuickKind<LogisticSettings & { l1: number; tune: boolean }, LogisticModel> = {
  ...ridge,
  settings: { ...ridge.settings, l1: L1_SETTING },
  inputAt: (settings) => (shrinksLevels(settings) && !isLasso(settings) ? codedDesign : designMatrix),

  estimate(size, settings) {
    if (!isLasso(settings)) return ridge.estimate(size, settings);
    checkTerms(size);
    return lassoCost(size, settings);
  },
  fit: (data, settings, context) =>
    isLasso(settings) ? fitLasso(data, settings, context) : ridge.fit(data, settings, context),
  describe: (model, data, settings, context) =>
    model.estimator === 'lasso'
      ? describeLasso(model, data, context.poll)
      : ridge.describe(model, data, settings, context),
  keptTerms,
};

import { formatCount } from '../../core/format';
import { LIMITS } from '../../core/limits';
import { Problem, type Warning } from '../../core/problem';
import type { Settings } from '../../core/work/settings';
import { designMatrix } from '../../preprocess/design/encoding';
import { costOf, EXPONENTIAL, UNVECTORISED } from '../cost';
import type { ModelKind } from '../model';
import { MOST_CHECKED_PARAMETERS } from './assumption';
import { ordinalContributions } from './contributions';
import { describeOrdinal } from './describe';
import { ordinalExpressions } from './expressions';
import { orderedRows, predictOrdinal, storedOrdinal, type OrdinalModel } from './model';
import { maximise } from './optimum';

/** A standard normal prior on each slope per standard deviation. */
const SEPARABLE_L2 = 1;
const NEWTON_STEPS = 7;

const SEPARABLE: Warning = {
  code: 'ordinal-penalised',
  message: 'Some terms separate the classes, so a light penalty keeps the estimates finite.',
  note: true,
};

export const ordinal: ModelKind<Settings, OrdinalModel> = {
  id: 'ordinal',
  version: 1,
  input: designMatrix,
  stored: storedOrdinal,
  takesTerms: true,
  takesWeights: true,
  needsOrder: true,
  label: 'Ordinal regression',
  summary: 'For classes that have an order, such as low, medium and high: one odds ratio for each term.',
  settings: {},
  method: () =>
    'Proportional-odds logistic regression, by maximum likelihood, or with a ridge penalty of 1 on the standardised slopes where the classes are separable. Brant’s test checks that the odds are proportional.',

  estimate({ rows, terms, classes }) {
    const size = terms + classes - 1;
    if (size > LIMITS.denseParameters) {
      const message = `Ordinal regression can take ${formatCount(LIMITS.denseParameters)} terms, and there are ${formatCount(size)} (a category has one for each level). Choose fewer features.`;
      throw new Problem('too-large', message);
    }
    const fitting =
      NEWTON_STEPS * UNVECTORISED * (rows * (size ** 2 / 2 + 6 * size + 8 * EXPONENTIAL) + size ** 3 / 3);
    const checked = (classes - 1) * (terms + 1);
    const checking =
      checked > MOST_CHECKED_PARAMETERS ? 0 : (classes - 1) * fitting + UNVECTORISED * rows * checked ** 2;
    const bytes = 24 * size ** 2;
    return { ...costOf(fitting + checking, bytes), foldSeconds: costOf(fitting, bytes).seconds };
  },

  fit(data, _, { poll }) {
    const rows = orderedRows(data, poll);
    const plain = data.matrix.columns < data.matrix.rows ? maximise(rows, 0) : null;
    const [{ point }, l2] = plain?.finite ? [plain, 0] : [maximise(rows, SEPARABLE_L2), SEPARABLE_L2];
    const parameters = { classCount: data.classes.length, outcomeClasses: rows.outcomeClasses, point, l2 };
    return { parameters, warnings: l2 > 0 ? [SEPARABLE] : [] };
  },

  describe: (model, data, _, { poll }) => describeOrdinal(model, data, poll),
  contributions: ordinalContributions,
  expressions: ordinalExpressions,
  predict: (model, { matrix }, poll) => predictOrdinal(model, matrix, poll),
};

import type { Settings } from '../../core/work/settings';
import { weighCodes } from '../../numerics/statistics/weighted';
import { noFeatures } from '../../preprocess/preprocessor';
import { costOf } from '../cost';
import type { ModelKind } from '../model';
import { storedShares } from '../stored';

export const majority: ModelKind<Settings, { shares: number[] }, { rows: number }> = {
  id: 'majority',
  version: 2,
  input: noFeatures,
  stored: storedShares,
  label: 'Commonest class',
  summary:
    'Ignores the features and gives every row the class shares: the score of guessing, for a model to beat.',
  yardstick: true,
  guesses: true,
  takesWeights: true,
  settings: {},

  estimate: ({ rows, classes }) => costOf(10 * rows * classes, 0),

  fit({ labels, classes, weights }) {
    const shares = weighCodes(labels, classes.length, weights).map((count) => count / labels.length);
    return { parameters: { shares }, warnings: [] };
  },

  predict: ({ shares }, { rows }) =>
    new Float64Array(rows * shares.length).map((_, at) => shares[at % shares.length]),
};

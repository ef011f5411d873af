import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { RowWeights } from '../core/work/task';

const WORDS = {
  counts: {
    code: 'looks-like-counts',
    is: 'the number of cases that each row stands for',
    of: 'those cases',
  },
  survey: { code: 'looks-like-weights', is: 'a survey’s weights', of: 'the population' },
};

export function offerWeights(weights: RowWeights): Warning {
  const { column, as } = weights;
  const { code, is, of } = WORDS[as];
  return {
    code,
    message: `${quote(column)} looks like ${is}. Until it weights the rows, each counts once, and the results do not describe ${of}.`,
    remedy: {
      label: `Use ${quote(column)} as ${as === 'counts' ? 'counts' : 'weights'}`,
      task: { weights },
      leaveOut: { features: [column] },
    },
  };
}

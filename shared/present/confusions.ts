import { sort, sum } from 'd3-array';
import { formatCount, formatPercent } from '../core/format';
import type { Confusion } from '../metrics/decision';
import type { Grid } from './grid';

/** The largest cells off the diagonal, for a confusion matrix that is too large to read. */
export function commonestConfusions(classes: string[], confusion: Confusion, most: number): Grid {
  const cells = confusion.flatMap((counts, truth) =>
    counts.flatMap((count, predicted) =>
      count > 0 && predicted !== truth ? { truth, predicted, count } : [],
    ),
  );
  const rows = sort(cells, ({ count }) => -count)
    .slice(0, most)
    .map(({ truth, predicted, count }) => [
      classes[truth],
      classes.at(predicted) ?? 'Undecided',
      formatCount(count),
      formatPercent(count / sum(confusion[truth])),
    ]);
  return { head: ['True', 'Predicted', 'Rows', 'Share of the true class'], rows, nameColumns: 2 };
}

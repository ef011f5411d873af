import type { FormerScores } from '../binding/former';
import { RANK_BY, scoreName } from '../compare/rank-by';
import { plural, quote, sentences } from '../core/format';
import type { Outcome } from '../core/problem';
import type { RankBy } from '../core/work/work';
import type { Grid } from './grid';

export interface FormerView {
  headline: string;
  grid: Grid | null;
  caption: string;
}

interface Subject {
  /** The model's name, and that of the file that the old one was fitted to. */
  name: string;
  file: string;
  by: RankBy;
  isGrouped: boolean;
  recalibratedOn?: string;
}

/** The old model beside the refitted one. */
export function viewFormer(
  outcome: Outcome<FormerScores>,
  { name, file, by, isGrouped, recalibratedOn }: Subject,
): FormerView {
  const uncompared = (caption: string): FormerView => ({
    headline: `The old ${quote(name)} cannot be compared with the refitted one.`,
    grid: null,
    caption,
  });
  if (!outcome.ok) return uncompared(outcome.problem.message);
  const { sharedRows, scores } = outcome.value;
  const shared = `The old model learned from ${plural(sharedRows, 'row')} of this file`;
  if (!scores)
    return uncompared(
      sharedRows > 0
        ? `${shared}, which leaves too few that it has not seen.`
        : 'There are too few held-out rows.',
    );

  const { rows, old, refitted } = scores;
  const verdict =
    old.standing === 'worse'
      ? `the refitted ${quote(name)} is clearly better than the old one`
      : refitted.standing === 'worse'
        ? `the old ${quote(name)} is clearly better than the refitted one`
        : `no clear difference shows between the old ${quote(name)} and the refitted one`;
  const shown = [...new Set<RankBy>([by, 'logLoss', 'auc', 'accuracy'])];
  const cells = ({ metrics }: typeof old): string[] => shown.map((id) => RANK_BY[id].format(metrics[id]));
  return {
    headline: `By ${scoreName(by)} on the new rows, ${verdict}.`,
    grid: {
      head: ['Model', ...shown.map((id) => RANK_BY[id].label)],
      rows: [
        [`Old, fitted to ${file}`, ...cells(old)],
        ['Refitted', ...cells(refitted)],
      ],
      nameColumns: 1,
    },
    caption: sentences(
      `Both are scored on the same ${plural(rows, 'row')}, which the refitted model held out.`,
      sharedRows > 0 && `${shared}, which ${sharedRows === 1 ? 'is' : 'are'} left out.`,
      isGrouped &&
        'The old model may have learned from other rows of the same groups, which would flatter it.',
      recalibratedOn &&
        `The old model was recalibrated on ${quote(recalibratedOn)}, so any rows of that file flatter it.`,
    ),
  };
}

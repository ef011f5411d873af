import { plural, quote, quoteList } from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import { countCodes } from '../table/classes';
import type { Dataset } from '../task/dataset';
import { leaveOutClasses } from '../task/remedies';

/** It is the count that matters and not the share: a recall from fewer rows is known to ±20 points at best. */
const ENOUGH_ROWS = 20;
/** In a small table every class is small; a rare one is outnumbered so many times by the largest. */
const OUTNUMBERED = 5;
const FOLDS = 5;

export function findRareClasses(task: Task, { classes, labels, warnings, validation }: Dataset): Warning[] {
  if (warnings.some(({ code }) => code === 'rare-class')) return [];
  const counts = countCodes(labels, classes.length);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const rare = classes.filter((_, k) => counts[k] < ENOUGH_ROWS && OUTNUMBERED * counts[k] <= most);
  if (rare.length === 0) return [];
  const named =
    rare.length === 1
      ? `${quote(rare[0])} has only ${plural(fewest, 'row')}`
      : `${quoteList(rare)} have fewer than ${ENOUGH_ROWS} rows each`;
  const message = `${named}, too few to learn well or to score with any precision.`;
  const remedy = leaveOutClasses(task, rare);
  if (remedy) return [{ code: 'rare-class', message, remedy }];
  if (validation.plan === 'cv' || validation.plan === 'none' || fewest < 2) {
    return [{ code: 'small-class', message, note: true }];
  }
  return [
    {
      code: 'rare-class',
      message: `${message} A split tests only a few of those rows, and cross-validation all.`,
      remedy: {
        label: 'Use cross-validation',
        task: { validation: { plan: 'cv', folds: Math.min(FOLDS, fewest) } },
      },
    },
  ];
}

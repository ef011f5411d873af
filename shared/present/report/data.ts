import {
  formatCount,
  formatList,
  formatPercent,
  plural,
  quote,
  quoteList,
  sentences,
} from '../../core/format';
import type { Warning } from '../../core/problem';

import type { Grid } from '../grid';
import { describedName, describeRange, type ColumnSummary, type TableSummary } from '../table-summary';
import { rowsUsed, type TaskSummary } from '../task-summary';
import { foldWarnings } from '../warnings';

function describeValues({ kind, numbers, labels }: ColumnSummary): string {
  if (numbers) return describeRange(kind, numbers);
  if (!labels) return 'none';
  return labels.distinct > 4
    ? plural(labels.distinct, 'level')
    : labels.commonest.map(({ name }) => name).join(', ');
}

/** The `used` features, with the `leading` ones first. */
export function featureGrid(
  table: TableSummary,
  { target, used, leading }: { target: string; used: string[]; leading: string[] },
  most: number,
): { grid: Grid; caption: string } {
  const features = [...new Set([...leading, ...used])].flatMap(
    (name) => table.columns.find((column) => column.name === name) ?? [],
  );
  const unused = table.columns
    .map(({ name }) => name)
    .filter((name) => name !== target && !used.includes(name));
  const rows = features
    .slice(0, most)
    .map((column) => [
      describedName(column),
      column.kind,
      describeValues(column),
      formatCount(column.missing),
    ]);
  const caption = sentences(
    `Over all ${plural(table.rows, 'row')} of the table.`,
    features.length > most &&
      `Of ${formatCount(features.length)} features, ${most} are listed, the drivers first.`,
    unused.length > 0 && `Not used as features: ${quoteList(unused, most / 2)}.`,
  );
  return {
    grid: { head: ['Feature', 'Kind', 'Values', 'Missing'], rows, nameColumns: 3 },
    caption,
  };
}

export function describeClasses(summary: TaskSummary, target: string): string {
  const total = rowsUsed(summary);
  const shares = summary.used.map(
    ({ name, count }) => `${formatCount(count)} ${quote(name)} (${formatPercent(count / total)})`,
  );
  return `By ${quote(target)}, the ${plural(total, 'row')} are ${formatList(shares, 8)}.`;
}

/** Every doubt, with like ones in one line, and up to `most` notes. */
export function printedWarnings(warnings: Warning[], most: number): Warning[] {
  const notes = warnings.filter(({ note }) => note);
  const rest = notes.length - most;
  const more: Warning[] =
    rest > 0
      ? [{ code: 'more-notes', note: true, message: `The window has ${plural(rest, 'more note')}.` }]
      : [];
  return [...foldWarnings(warnings), ...notes.slice(0, most), ...more];
}

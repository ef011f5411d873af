import { groups, sum } from 'd3-array';
import {
  formatCount,
  formatList,
  formatNumber,
  formatPercent,
  plural,
  quote,
  quoteList,
} from '../../core/format';
import type { Warning } from '../../core/problem';
import type { Task } from '../../core/work/task';
import { formatDate } from '../../table/table';
import type { Grid } from '../grid';
import { describedName, type ColumnSummary, type TableSummary } from '../table-summary';
import type { TaskSummary } from '../task-summary';
function describeValues({ kind, numbers, labels }: ColumnSummary): string {
  if (kind === 'date' && numbers) return `${formatDate(numbers.min)} to ${formatDate(numbers.max)}`;
  if (numbers)
    return `${Number(numbers.min.toPrecision(6))} to ${Number(numbers.max.toPrecision(6))}, mean ${formatNumber(numbers.mean, 4)}`;
  if (!labels) return 'none';
  return labels.distinct > 4
    ? plural(labels.distinct, 'level')
    : labels.commonest.map(({ name }) => name).join(', ');
}

export function featureGrid(table: TableSummary, task: Task, most: number): { grid: Grid; caption: string } {
  const features = table.columns.filter(({ name }) => task.features.includes(name));
  const unused = table.columns.filter(({ name }) => name !== task.target && !task.features.includes(name));
  const rows = features
    .slice(0, most)
    .map((column) => [
      describedName(column),
      column.kind,
      describeValues(column),
      formatCount(column.missing),
    ]);
  const caption = [
    `Over all ${plural(table.rows, 'row')} of the table.`,
    features.length > most && `The first ${most} of ${formatCount(features.length)} are listed.`,
    unused.length > 0 &&
      `Not used as features: ${quoteList(
        unused.map(({ name }) => name),
        20,
      )}.`,
  ];
  return {
    grid: { head: ['Feature', 'Kind', 'Values', 'Missing'], rows, nameColumns: 3 },
    caption: caption.filter(Boolean).join(' '),
  };
}

export function describeClasses({ used }: TaskSummary, target: string): string {
  const total = sum(used, ({ count }) => count);
  const shares = used.map(
    ({ name, count }) => `${formatCount(count)} ${quote(name)} (${formatPercent(count / total)})`,
  );
  return `By ${quote(target)}, the ${plural(total, 'row')} are ${formatList(shares, 8)}.`;
}

/** Of warnings of one kind, the first `most`; the last of those counts the rest. */
export function fewOfEachKind(warnings: Warning[], most: number): Warning[] {
  return groups(warnings, ({ code }) => code).flatMap(([, own]) =>
    own.slice(0, most).map((warning, at) => {
      const rest = at === most - 1 ? own.length - most : 0;
      return rest > 0
        ? {
            ...warning,
            message: `${warning.message} There ${rest === 1 ? 'is' : 'are'} ${plural(rest, 'more warning')} like this.`,
          }
        : warning;
    }),
  );
}

/** Up to `most` of each kind of doubt, and `most` notes. */
export function printedWarnings(warnings: Warning[], most: number): Warning[] {
  const notes = warnings.filter(({ note }) => note);
  const rest = notes.length - most;
  const more: Warning[] =
    rest > 0
      ? [{ code: 'more-notes', note: true, message: `The window has ${plural(rest, 'more note')}.` }]
      : [];
  return [
    ...fewOfEachKind(
      warnings.filter(({ note }) => !note),
      most,
    ),
    ...notes.slice(0, most),
    ...more,
  ];
}

import { formatCount } from '@shared/core/format';
import type { Remedy, Warning } from '@shared/core/problem';
import type { Confusion } from '@shared/metrics/decision';
import type { Grid } from '@shared/present/grid';
import { termFlag } from './term-flags';

/** What a command prints with `--json`, and for a person. */
export interface Printed<Json> {
  json: Json;
  text(): string;
}

export type PrintedWarning = Pick<Warning, 'code' | 'message' | 'note'> & { remedy?: string };

/** A control character in a file must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ');
}

/** Aligned columns: the first `leftAligned` to the left, the rest to the right. */
export function textTable(rows: string[][], leftAligned: number = 1): string {
  const widths = rows[0].map((_, column) =>
    rows.reduce((width, row) => Math.max(width, row[column].length), 0),
  );
  const pad = (cell: string, column: number): string =>
    column < leftAligned ? printable(cell).padEnd(widths[column]) : printable(cell).padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_.:=-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

function asFlag(flag: string, column: string, value: string | number): string {
  return `${flag} ${shellWord(`${column}=${value}`)}`;
}

/** With the flags that do what its button does to a column. */
function describeRemedy({ label, step, kind, mergeCase, term }: Remedy): string {
  if (term) return `${label}: --term ${shellWord(termFlag(term))}`;
  if (mergeCase)
    return `${label}: ${mergeCase.map((column) => `--merge-case ${shellWord(column)}`).join(' ') || 'leave out --merge-case'}`;
  if (kind) return `${label}: ${asFlag('--kind', kind.column, kind.kind)}`;
  if (step?.do !== 'missing') return label;
  return `${label}: ${step.values.map((value) => asFlag('--missing-code', step.column, value)).join(' ')}`;
}

export function plainWarning({ code, message, note, remedy }: Warning): PrintedWarning {
  return { code, message, note, remedy: remedy && describeRemedy(remedy) };
}

export function printWarnings(warnings: PrintedWarning[]): string {
  return warnings
    .map(({ message, note, remedy }) =>
      printable(`${note ? 'Note' : 'Warning'}: ${message}${remedy ? ` (${remedy})` : ''}`),
    )
    .join('\n');
}

export function paragraphs(...blocks: (string | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

export function printGrid({ head, rows, nameColumns }: Grid, caption?: string): string {
  return textTable([head, ...rows], nameColumns) + (caption ? `\n${printable(caption)}` : '');
}

export function printConfusion(confusion: Confusion, classes: string[]): string {
  const predicted = [...classes, 'undecided'].slice(0, confusion[0].length);
  const counts = confusion.map((row, k) => [classes[k], ...row.map(formatCount)]);
  return textTable([['True \\ predicted', ...predicted], ...counts]);
}

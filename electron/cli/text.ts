import type { Warning } from '@shared/core/problem';
import type { Grid } from '@shared/present/grid';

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

export function plainWarning({ code, message, note, remedy }: Warning): PrintedWarning {
  return { code, message, note, remedy: remedy?.label };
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

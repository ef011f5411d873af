import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { Problem } from '@shared/core/problem';
import type { ReadingOptions } from '@shared/core/work/reading';
import { isMissing, isNumeric, type Table } from '@shared/table/table';
import { readTable } from '../../../electron/engine/read/read-table';

export const folder = mkdtempSync(join(tmpdir(), 'sepal-table-'));

export function save(content: string | Uint8Array): string {
  const path = join(folder, 'data.csv');
  writeFileSync(path, content);
  return path;
}

export function read(content: string | Uint8Array, options: ReadingOptions = {}): Promise<Table> {
  return readTable(save(content), options, () => {});
}

export type Cell = number | string | null;

/** Each column's cells under its name. */
export function cells(table: Table): Record<string, Cell[]> {
  const entries = table.columns.map((column) => {
    const cell = (_: unknown, row: number): Cell => {
      if (isMissing(column, row)) return null;
      return isNumeric(column) ? column.values[row] : column.levels[column.codes[row]];
    };
    return [column.name, Array.from({ length: table.rows }, cell)] as const;
  });
  return Object.fromEntries(entries);
}

export const kinds = (table: Table): string[] => table.columns.map(({ kind }) => kind);
export const codes = (table: Table): string[] => table.warnings.map(({ code }) => code);

export function message(table: Table, code: string): string | undefined {
  return table.warnings.find((warning) => warning.code === code)?.message;
}

/** The problem that reading ends in, which must name the file and not its folder. */
export async function refusal(reading: Promise<Table>, name: string = 'data.csv'): Promise<Problem> {
  const outcome: unknown = await reading.catch((error: unknown) => error);
  expect(outcome).toBeInstanceOf(Problem);
  const problem = outcome as Problem;
  expect(problem.message).toContain(name);
  expect(problem.message).not.toContain(folder);
  return problem;
}

/** A file whose column `x` holds these cells, beside a class column. */
export function columnOf(values: string[], separator: string = ','): string {
  return [`x${separator}y`, ...values.map((value) => `${value}${separator}a`)].join('\n');
}

import { basename } from 'node:path';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { OnProgress } from '@shared/core/progress';
import type { ReadingOptions } from '@shared/core/work/reading';
import { distinctNames } from '@shared/table/added-names';
import { cellValue, namesOf, type Table } from '@shared/table/table';
import { isSameFile } from '../disk/same-file';
import { readCells } from '../read/read-cells';
import type { Cell, Dialect } from './row-writer';
import { writeRows } from './write-rows';

const ROWS_BETWEEN_POLLS = 1_024;

export interface Input {
  sourcePath: string;
  options: ReadingOptions;
  /** What was read from that path with those options. */
  table: Table;
}

export interface Added {
  names: string[];
  /** The order of the columns, by their places among the input's and then the added ones. */
  layout?: number[];
  /** For each added column, whether a workbook shows it to three decimals. */
  rounded?: boolean[];
  /** How many lines are written. */
  count: number;
  /** The only rows to write, in this order. */
  order?: Int32Array;
  /** Called for each row in turn, which is written once for each list of cells. */
  linesFor(row: number): Cell[][];
}

/** The added numbers are written as the input's own are. */
function dialectOf({ reading, columns }: Table): Dialect {
  const { decimal = '.', separator } = reading;
  return {
    decimal,
    separator: decimal === ',' || separator === ';' ? ';' : ',',
    typedNumbers: columns.map(({ kind }) => kind === 'number' && reading.format !== 'xlsx'),
  };
}

function* storedRows({ rows, columns }: Table): Generator<Cell[]> {
  for (let row = 0; row < rows; row++) yield columns.map((column) => cellValue(column, row));
}

/** A file can only be read from its start, so rows that are wanted in another order are held until its end. */
function* numbered(
  rows: Iterable<Cell[]>,
  order: Int32Array | undefined,
  poll: () => void,
): Generator<[number, Cell[]]> {
  const wanted = new Map<number, Cell[]>(Array.from(order ?? [], (row) => [row, []]));
  let row = 0;
  for (const cells of rows) {
    if (!order) yield [row, cells];
    else if (wanted.has(row)) wanted.set(row, cells);
    if (++row % ROWS_BETWEEN_POLLS === 0) poll();
  }
  yield* wanted;
}

/** Writes the input's cells, as they were typed or else as the table has them, beside more columns. */
export async function writeBesideInput(
  path: string,
  input: Input,
  added: Added,
  progress: OnProgress,
  asTyped: boolean = true,
): Promise<string> {
  const { sourcePath, options, table } = input;
  if (isSameFile(path, sourcePath)) {
    const message = `${quote(basename(path))} is the file that the rows come from. Choose another name.`;
    throw new Problem('same-file', message);
  }
  let reached = 0;
  const poll = (): void => progress(reached);
  const report = (share: number): void => progress((reached = share));
  const arranged = <Item>(line: Item[]): Item[] => added.layout?.map((place) => line[place]) ?? line;
  const write = (head: string[], rows: Iterable<Cell[]>): Promise<string> => {
    function* widened(): Generator<Cell[]> {
      for (const [row, cells] of numbered(rows, added.order, poll)) {
        for (const more of added.linesFor(row)) yield arranged(cells.concat(more));
      }
    }
    const names = [...head, ...distinctNames(added.names, head)];
    const dialect = dialectOf(table);
    return writeRows(path, arranged(names), { length: added.count, [Symbol.iterator]: widened }, report, {
      ...dialect,
      typedNumbers: arranged(dialect.typedNumbers),
      rounded: arranged([...head.map(() => false), ...(added.rounded ?? [])]),
    });
  };
  if (asTyped) return readCells(sourcePath, options, table, poll, write);
  return write(namesOf(table), storedRows(table));
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  COLUMN_KINDS,
  DATE_ORDERS,
  ENCODINGS,
  QUOTINGS,
  WHITESPACE_SEPARATORS,
  type ReadingOptions,
} from '@shared/core/work/reading';
import type { Table } from '@shared/table/table';
import { readTable } from '../engine/read/read-table';
import { collect, wholeNumber } from './flag-values';

export interface ReadingFlags extends Omit<ReadingOptions, 'missingMarkers' | 'kinds'> {
  missingMarker?: string[];
  kind?: ReadingOptions['kinds'];
}

export interface ReadFile {
  path: string;
  reading: ReadingOptions;
  table: Table;
  seconds: number;
}

function parseSeparator(text: string): string {
  const separator = ['tab', '\\t'].includes(text.toLowerCase()) ? '\t' : text;
  if (separator.length !== 1 && !WHITESPACE_SEPARATORS.some((word) => word === separator))
    throw new InvalidArgumentError('Give one character, or the word tab, tabs, spaces or aligned.');
  return separator;
}

function parseKind(text: string, earlier: ReadingOptions['kinds'] = []): ReadingOptions['kinds'] {
  const equals = text.lastIndexOf('=');
  const kind = COLUMN_KINDS.find((candidate) => candidate === text.slice(equals + 1).toLowerCase());
  if (equals < 1 || !kind)
    throw new InvalidArgumentError(`Give COLUMN=KIND, with a kind from ${COLUMN_KINDS.join(', ')}.`);
  return [...earlier, { column: text.slice(0, equals), kind }];
}

export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading the file (each is worked out unless given):')
    .option('--sheet <name>', 'the sheet of a workbook')
    .option(
      '--separator <character>',
      'what stands between cells, or tab, tabs, spaces or aligned',
      parseSeparator,
    )
    .addOption(new Option('--quoting <way>', 'how cells are quoted').choices(QUOTINGS))
    .addOption(new Option('--decimal <mark>', 'the decimal mark').choices(['.', ',']))
    .addOption(new Option('--encoding <name>', 'the text encoding').choices(ENCODINGS))
    .option('--header-row <line>', 'the line of the column names; 0 for none', wholeNumber(0, 1_000_000))
    .option('--data-row <line>', 'the line on which the data starts', wholeNumber(1, 1_000_000))
    .option('--missing-marker <text>', 'a cell that means missing; may be repeated', collect)
    .addOption(new Option('--date-order <order>', 'day, month or year first').choices(DATE_ORDERS))
    .option('--kind <column=kind>', `read a column as ${COLUMN_KINDS.join(', ')}; may be repeated`, parseKind)
    .option('--merge-case <column>', 'merge labels that differ only in letter case; may be repeated', collect)
    .optionsGroup('Options:');
}

export function readingOptionsOf(flags: ReadingFlags): ReadingOptions {
  const { sheet, separator, quoting, decimal, encoding, headerRow, dataRow, dateOrder, mergeCase } = flags;
  const layout = { sheet, separator, quoting, decimal, encoding, headerRow, dataRow };
  return { ...layout, dateOrder, missingMarkers: flags.missingMarker, kinds: flags.kind, mergeCase };
}

export async function readFile(path: string, flags: ReadingFlags): Promise<ReadFile> {
  const reading = readingOptionsOf(flags);
  const start = performance.now();
  const table = await readTable(path, reading, () => {});
  return { path, reading, table, seconds: (performance.now() - start) / 1000 };
}

export interface NewRowsFlags extends ReadingFlags {
  rename?: ReadingOptions['names'];
}

function collectRename(text: string, earlier: ReadingOptions['names'] = []): ReadingOptions['names'] {
  const equals = text.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Give the model’s name and the file’s, as in age=years.');
  return [...earlier, { name: text.slice(0, equals), column: text.slice(equals + 1) }];
}

/** For the commands that read rows for a fitted model. */
export function addNewRowsFlags(command: Command): Command {
  return addReadingFlags(command).option(
    '--rename <old=new>',
    'the file has this column under a new name',
    collectRename,
  );
}

export function newRowsOptionsOf(flags: NewRowsFlags): ReadingOptions {
  return { ...readingOptionsOf(flags), names: flags.rename };
}

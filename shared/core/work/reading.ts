import { z } from 'zod';

export const COLUMN_KINDS = ['number', 'category', 'date', 'text'] as const;
export type ColumnKind = (typeof COLUMN_KINDS)[number];

export const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'iso-8859-15',
  'macintosh',
  'ibm850',
  'windows-1250',
  'iso-8859-2',
  'ibm852',
  'windows-1251',
  'koi8-u',
  'iso-8859-5',
  'ibm866',
  'gbk',
  'big5',
  'shift_jis',
  'euc-jp',
  'euc-kr',
  'windows-1256',
  'iso-8859-6',
  'windows-1257',
  'iso-8859-13',
  'iso-8859-4',
  'windows-1253',
  'iso-8859-7',
  'windows-1255',
  'iso-8859-8',
  'windows-874',
  'windows-1254',
  'windows-1258',
] as const;
export type Encoding = (typeof ENCODINGS)[number];

export const isCodePage = (encoding?: Encoding): boolean =>
  encoding !== undefined && !encoding.startsWith('utf-');

/** Separators that are no single character: any run of tabs, any of spaces and tabs, and columns at fixed places. */
export const WHITESPACE_SEPARATORS = ['tabs', 'spaces', 'aligned'] as const;
/** In order of preference. `one-line` is `doubled` for a file whose cells hold no line breaks. */
export const QUOTINGS = ['doubled', 'backslash', 'single', 'none', 'one-line'] as const;
export type Quoting = (typeof QUOTINGS)[number];
export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;

/** How tables are usually named. It only helps to find them: their content tells the format. */
export const TABLE_EXTENSIONS =
  'csv tsv txt tab data dat xlsx xlsm xls ods html htm arff sav zsav dta parquet'.split(' ');

/** The user's corrections to how a file is read. What is absent is worked out from the file. */
export const readingOptionsSchema = z.object({
  /** The name of a workbook's sheet. */
  sheet: z.string().optional(),
  separator: z.union([z.string().length(1), z.enum(WHITESPACE_SEPARATORS)]).optional(),
  quoting: z.enum(QUOTINGS).optional(),
  decimal: z.enum(['.', ',']).optional(),
  encoding: z.enum(ENCODINGS).optional(),
  /** The line of the column names, from 1; 0 says that there are none. */
  headerRow: z.int().min(0).optional(),
  /** The line on which the data starts. A reading has it only if rows below the names were skipped. */
  dataRow: z.int().min(1).optional(),
  /** Cells that mean "missing" in every column, in place of the usual spellings. */
  missingMarkers: z.array(z.string()).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  /** Columns of new rows that are read under another name, so that they match the table's. */
  names: z.array(z.object({ column: z.string(), name: z.string() })).optional(),
  kinds: z.array(z.object({ column: z.string(), kind: z.enum(COLUMN_KINDS) })).optional(),
  /** Columns whose labels are one wherever they differ only in letter case. */
  mergeCase: z.array(z.string()).optional(),
});
export type ReadingOptions = z.infer<typeof readingOptionsSchema>;

/** Without the fields that are `undefined`, so that it can be laid over other options. */
export function givenOptions(options: ReadingOptions): ReadingOptions {
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));
}

/**
 * How the file was read in the end. A workbook has no separator or encoding, and its decimal mark is that of
 * numbers stored as text. ARFF, SPSS, Stata and Parquet files have no separator, decimal mark or header row.
 */
export interface Reading extends Omit<ReadingOptions, 'names' | 'kinds'> {
  format: 'text' | 'xlsx' | 'arff' | 'xls' | 'ods' | 'html' | 'sav' | 'dta' | 'parquet';
  /** All of a workbook's sheets, in its order. */
  sheets?: string[];
  /** From a file in a code page, for the analyst to see whether it is the right one. */
  decodedWord?: string;
}

import type { CellReading, Operation } from '../../expression/stages/operations';

export const DEFAULT_TABLE = 'new_rows';
export const SQL_DIALECTS = ['sqlite', 'postgres', 'sqlserver'] as const;
export type SqlDialect = (typeof SQL_DIALECTS)[number];

/** Each takes its arguments as SQL, and gives SQL that needs no parentheses. A reading takes the column. */
type Spellings = Record<
  | CellReading
  | Extract<
      Operation,
      | 'ln'
      | 'log10'
      | 'floor'
      | 'min'
      | 'max'
      | '&'
      | 'mid'
      | 'length'
      | 'position'
      | 'hasDigit'
      | 'parseNumber'
      | 'numberText'
    >,
  (...args: string[]) => string
>;

export interface Dialect {
  label: string;
  needs: string;
  types: { number: string; text: string };
  mostColumns: number;
  mostNestedCases: number;
  /** The most bytes in a name. */
  longestName: number;
  name: (name: string) => string;
  /** Never as an integer, which would make a division one of integers. */
  number: (digits: string) => string;
  textPrefix: string;
  character: (code: number) => string;
  spellings: Spellings;
}

const doubleQuoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const withPoint = (digits: string): string => (/[.e]/.test(digits) ? digits : `${digits}.0`);
const piped = (...texts: string[]): string => `(${texts.join(' || ')})`;
const whole = (x: string): string => (/^\d+(\.0|e0)?$/.test(x) ? String(Number(x)) : `CAST(${x} AS INTEGER)`);

const sqlite: Dialect = {
  label: 'SQLite',
  needs: 'SQLite 3.38 or later, with its mathematical functions',
  types: { number: 'REAL', text: 'TEXT' },
  mostColumns: 2000,
  // Its parser has a stack of 100 symbols.
  mostNestedCases: 14,
  longestName: Infinity,
  name: doubleQuoted,
  number: withPoint,
  textPrefix: '',
  character: (code) => `char(${code})`,
  spellings: {
    cellText: (cell) => `NULLIF(trim(CAST(${cell} AS TEXT), char(32, 9, 10, 13, 160)), '')`,
    cellNumber: (cell) => `CASE WHEN typeof(${cell}) IN ('integer', 'real') THEN ${cell} * 1.0 END`,
    cellDate: () => 'NULL',
    // Some builds lack ln, and have a floor that gives 64-bit integers.
    ln: (x) => `(log10(${x}) * ${Math.LN10})`,
    log10: (x) => `log10(${x})`,
    floor: (x) => `CASE WHEN abs(${x}) < 1e18 THEN floor(${x}) * 1.0 ELSE ${x} END`,
    min: (...args) => `min(${args.join(', ')})`,
    max: (...args) => `max(${args.join(', ')})`,
    '&': piped,
    mid: (text, start, count) => `substr(${text}, ${whole(start)}, ${whole(count)})`,
    length: (text) => `(length(${text}) * 1.0)`,
    position: (text, part) => `(instr(${text}, ${part}) * 1.0)`,
    hasDigit: (text) => `(${text} GLOB '*[0-9]*')`,
    // The comparison turns the text into a number only if all of it is one.
    parseNumber: (text) => `CASE WHEN CAST(${text} AS REAL) = ${text} THEN CAST(${text} AS REAL) END`,
    numberText: (x) =>
      `CASE WHEN ${x} = CAST(${x} AS INTEGER) THEN CAST(CAST(${x} AS INTEGER) AS TEXT) ELSE printf('%.15g', ${x}) END`,
  },
};

const postgresNumber = (text: string): string =>
  `CASE WHEN ${text} ~ '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?0*([12]?[0-9]?[0-9]|30[0-8]))? *$' THEN CAST(${text} AS float8) END`;

const postgres: Dialect = {
  label: 'PostgreSQL',
  needs: 'PostgreSQL 12 or later',
  types: { number: 'float8', text: 'text' },
  mostColumns: 1600,
  mostNestedCases: Infinity,
  longestName: 63,
  name: doubleQuoted,
  number: withPoint,
  textPrefix: '',
  character: (code) => `chr(${code})`,
  spellings: {
    cellText: (cell) => `NULLIF(btrim(CAST(${cell} AS text), E' \\t\\n\\r' || chr(160)), '') COLLATE "C"`,
    cellNumber: (cell) =>
      `CASE WHEN pg_typeof(${cell}) IN ('int2', 'int4', 'int8', 'float4', 'float8', 'numeric') THEN ${postgresNumber(`CAST(${cell} AS text)`)} END`,
    cellDate: () => 'CAST(NULL AS float8)',
    ln: (x) => `ln(${x})`,
    log10: (x) => `log(${x})`,
    floor: (x) => `floor(${x})`,
    min: (...args) => `LEAST(${args.join(', ')})`,
    max: (...args) => `GREATEST(${args.join(', ')})`,
    '&': piped,
    mid: (text, start, count) => `substr(${text}, ${whole(start)}, ${whole(count)})`,
    length: (text) => `CAST(length(${text}) AS float8)`,
    position: (text, part) => `CAST(strpos(${text}, ${part}) AS float8)`,
    hasDigit: (text) => `(${text} ~ '[0-9]')`,
    parseNumber: postgresNumber,
    numberText: (x) =>
      `CASE WHEN ${x} = floor(${x}) AND abs(${x}) < 1e18 THEN CAST(CAST(${x} AS bigint) AS text) ELSE CAST(CAST(${x} AS numeric) AS text) END`,
  },
};

const extreme =
  (name: string) =>
  (...args: string[]): string =>
    `(SELECT ${name}(v) FROM (VALUES ${args.map((arg) => `(${arg})`).join(', ')}) AS t(v))`;
/** Style 126 writes a date as ISO 8601, and a float with 16 digits. */
const serverText = (cell: string): string => `CONVERT(nvarchar(4000), ${cell}, 126)`;
const serverNumber = (text: string): string =>
  `CASE WHEN ${text} LIKE N'%[0-9]%' THEN TRY_CONVERT(float, ${text}) END`;

const sqlserver: Dialect = {
  label: 'SQL Server',
  needs: 'SQL Server 2017 or later',
  types: { number: 'float', text: 'nvarchar(4000)' },
  mostColumns: 4096,
  mostNestedCases: 10,
  longestName: 128,
  name: (name) => `[${name.replaceAll(']', ']]')}]`,
  number: (digits) => (digits.includes('e') ? digits : `${digits}e0`),
  textPrefix: 'N',
  character: (code) => `NCHAR(${code})`,
  spellings: {
    cellText: (cell) =>
      `NULLIF(TRIM(NCHAR(32) + NCHAR(9) + NCHAR(10) + NCHAR(13) + NCHAR(160) FROM ${serverText(cell)}), N'') COLLATE Latin1_General_100_BIN2`,
    cellNumber: (cell) =>
      `CASE WHEN ${serverText(cell)} LIKE N'%[0-9]%' THEN TRY_CONVERT(float, ${cell}) END`,
    cellDate: () => 'CAST(NULL AS float)',
    ln: (x) => `LOG(${x})`,
    log10: (x) => `LOG10(${x})`,
    floor: (x) => `FLOOR(${x})`,
    min: extreme('MIN'),
    max: extreme('MAX'),
    '&': (...texts) => `(${texts.join(' + ')})`,
    mid: (text, start, count) => `SUBSTRING(${text}, ${whole(start)}, ${whole(count)})`,
    // LEN would leave out spaces at the end.
    length: (text) => `(DATALENGTH(${text}) / 2e0)`,
    position: (text, part) => `CAST(CHARINDEX(${part}, ${text}) AS float)`,
    hasDigit: (text) => `(${text} LIKE N'%[0-9]%')`,
    parseNumber: serverNumber,
    numberText: (x) => `FORMAT(${x}, N'0.###############', N'en-US')`,
  },
};

export const DIALECTS: Record<SqlDialect, Dialect> = { sqlite, postgres, sqlserver };

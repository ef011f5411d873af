import type { Warning } from '../core/problem';
import type { ColumnKind, Reading, ReadingOptions } from '../core/work/reading';
import type { RawColumn } from './raw-column';

export type DecimalMark = NonNullable<Reading['decimal']>;

/** A row's cells as typed. `line` counts from 1, and is where the row starts. */
export interface Row {
  line: number;
  cells: string[];
}

/** Where the table lies among a source's rows. */
export interface Layout {
  /** 0 when there are no column names. */
  headerRow: number;
  firstDataLine: number;
  /** One cell a column, cleaned, but possibly empty or repeated. */
  header: string[];
  /** One a column, and empty where the file gives none. */
  descriptions?: string[];
  /** Cells in a usual row: more than the columns where rows end in empty cells. */
  usualCells: number;
  /** A column with a word above numbers or dates, or -1. */
  valueColumn: number;
  /** The columns in which the first full rows have nothing but numbers or dates. */
  valueColumns?: number[];
  /** Whether rows between the names and the data were skipped. */
  skipsRows?: boolean;
}

export interface Collected {
  columns: RawColumn[];
  rows: number;
  /** The last rows, where an empty row parts them from the rest. */
  rowsApart: number;
  warnings: Warning[];
}

/** Rows in any format. `assembleTable` makes a table of them. */
export interface RowSource {
  /** The first rows, from which the layout is worked out. */
  preview: Row[];
  /** What separates the cells, where that bears on the decimal mark. */
  separator?: string;
  /** The file marks its numbers as such, so the decimal mark only concerns text. */
  marksNumbers?: true;
  /** The file declares its columns, and all its rows are data. It then needs no preview. */
  declared?: { layout: Layout; kinds: (ColumnKind | undefined)[]; levelOrders?: (string[] | undefined)[] };
  /**
   * Every data row. A `verbatim` column keeps all its cells as text; in the others, plain numbers may be
   * stored as numbers (only whole ones while `decimal` is undefined).
   */
  collect(layout: Layout, verbatim: boolean[], decimal: DecimalMark | undefined): Collected;
}

export interface ReadContext {
  /** The file's name in quotation marks, for messages. */
  file: string;
  options: ReadingOptions;
  warnings: Warning[];
  /** Counts cells worked on, one unless told. Cheap enough for inner loops; it throws to cancel. */
  tick: (cells?: number) => void;
}

import { ABSENT } from '../core/format';

/** A table of text, worded once for the window, the report and the terminal. */
export interface Grid {
  head: string[];
  rows: string[][];
  /** How many leading columns hold names; the rest hold numbers. */
  nameColumns: number;
}

export interface CaptionedGrid {
  title: string;
  grid: Grid;
  caption: string;
}

/** Some rows of a longer table. */
export interface GridPage {
  grid: Grid;
  total: number;
}

interface GridColumn<Row> {
  head: string;
  cell: (row: Row) => string | null | undefined;
}

/** Of the columns that apply, so that each can be written as `condition && { head, cell }`. */
export function gridOf<Row>(rows: Row[], columns: (GridColumn<Row> | false)[], nameColumns: number): Grid {
  const shown = columns.filter((column) => column !== false);
  return {
    head: shown.map(({ head }) => head),
    rows: rows.map((row) => shown.map(({ cell }) => cell(row) ?? ABSENT)),
    nameColumns,
  };
}

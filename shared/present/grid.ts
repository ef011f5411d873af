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

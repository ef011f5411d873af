export interface Axis {
  title: string;
  log?: boolean;
  min?: number;
  max?: number;
  /** Ticks fall on whole numbers only. */
  whole?: boolean;
  /** Values are days since 1970, and ticks are dates. */
  date?: boolean;
  /** On a y axis: names for the positions 0, 1, 2 and so on, from the top down. */
  names?: string[];
  /** The rows that each name stands for, shown in brackets after it. */
  counts?: (number | undefined)[];
  /** The chart spans the page, which leaves room for longer names. */
  wide?: boolean;
}

/** A role, which the theme turns into a colour. A class has the same one everywhere. */
export type Ink = { class: string } | { series: number } | 'accent' | 'negative' | 'muted';

export interface Series {
  name: string;
  /**
   * A histogram's x holds its bins' edges, so one more than its y. Ranges join the points in pairs, and an area fills their outline.
   * Bars are horizontal, of length x at position y, and those at one position are stacked.
   */
  kind: 'line' | 'points' | 'joined-points' | 'histogram' | 'ranges' | 'bars' | 'area';
  ink: Ink;
  x: number[];
  y: number[];
  dashed?: boolean;
  /** A point that must catch the eye. */
  large?: boolean;
  /** Thin and translucent, for one of many. */
  faint?: boolean;
  /** Left out of the legend. */
  unlisted?: boolean;
  /** Drawn to a scale of its own, and so left out of the chart's numbers. */
  unscaled?: boolean;
  /** What each x stands for, where that is a band of values. */
  bands?: string[];
}

/** A chart as plain, finite, bounded data: the screen and the PDF draw the same one. */
export interface Figure {
  title: string;
  /** One sentence on how to read it. */
  caption: string;
  x: Axis;
  y: Axis;
  series: Series[];
  /** Said in place of the chart where there is no series. */
  empty?: string;
}

import type { Value } from '../../expression/expression';

export type SheetStyle =
  | 'title'
  | 'head'
  | 'leftHead'
  | 'centred'
  | 'resultHead'
  | 'paragraph'
  | 'probability'
  | 'points'
  | 'date'
  | 'bold';

/** A blank is NaN or the empty text. With a formula, the value is what that gives. */
export interface SheetCell {
  value: Value;
  formula?: string;
  style?: SheetStyle;
}

export interface Sheet {
  name: string;
  rows: SheetCell[][];
  /** Of the first columns, in characters. */
  widths: number[];
  /** The first row stays in view, with so many columns. */
  frozenColumns?: number;
  /** The formulas of the second row are filled down to this one, and give blanks where `rows` has no value. */
  filledTo?: number;
}

export const cellsOf = (values: Value[], style?: SheetStyle): SheetCell[] =>
  values.map((value) => ({ value, style }));

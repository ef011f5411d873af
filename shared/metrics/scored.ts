/** A model's probabilities for the rows that it is scored on. */
export interface Scored {
  classes: string[];
  /** Of two classes, the index of the positive one. */
  positive: number;
  /** Each row's true class. */
  truth: Int32Array;
  /** Row after row, with one for each class. */
  probabilities: Float64Array;
  /** With a group column, each row's group. Numbers are those of the dataset, so a split's have gaps. */
  groups: Int32Array | null;
  /** Under cross-validation, the fold whose fit scored each row. */
  foldOf?: Int32Array;
  /** Survey weights, with a mean of 1. Counts need none, since their rows are repeated. */
  weights?: Float64Array;
}

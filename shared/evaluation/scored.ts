/** A model's probabilities for the rows that it is scored on. */
export interface Scored {
  classes: string[];
  /** Of two classes, the index of the positive one. */
  positive: number;
  /** Each row's true class. */
  truth: Int32Array;
  /** Row after row, with one for each class. */
  probabilities: Float64Array;
}

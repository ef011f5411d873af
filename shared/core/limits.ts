/** Input past one of these is refused at once, unless its comment says otherwise. docs/files.md states them. */
export const LIMITS = {
  fileBytes: 2_000_000_000,
  rows: 5_000_000,
  columns: 5_000,
  cells: 100_000_000,
  classes: 100,
  /** Levels of one category feature, in a design matrix; the rest pool into "(other)". */
  levels: 50,
  /** Levels that a tree cuts into sets, each with a bin of one byte. With more, it takes their class shares. */
  binnedLevels: 255,
  /** Rows times terms, and rows times classes. */
  designCells: 200_000_000,
  /** Parameters of a Hessian or a dense metric. A model that can do without one does so. */
  denseParameters: 2_000,
  covarianceFeatures: 200,
  /** Bytes that one fit may keep, such as its draws or its history. */
  fitBytes: 1_000_000_000,
} as const;

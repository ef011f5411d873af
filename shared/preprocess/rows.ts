import type { Column } from '../table/table';

/** A category whose rows each belong in part to several of its coding's groups, as an average row does. */
export interface SharesColumn {
  kind: 'shares';
  name: string;
  /** A group that is not listed has a share of 0. */
  parts: { group: number; shares: Float64Array }[];
}

export type FeatureColumn = Column | SharesColumn;

/** Some rows of the features, as the table holds them. `index` picks the rows from the columns. */
export interface Rows<Cells extends FeatureColumn = FeatureColumn> {
  columns: Cells[];
  index: Int32Array;
}

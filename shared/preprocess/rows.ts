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

/** The columns that the codings were learned from, in their order. A model may use only some of the task's. */
export function rowsFor<Cells extends FeatureColumn>(
  codings: { feature: string }[],
  rows: Rows<Cells>,
): Rows<Cells> {
  const byName = new Map(rows.columns.map((column) => [column.name, column]));
  const columns = codings.map(({ feature }) => {
    const column = byName.get(feature);
    if (!column) throw new Error(`The rows lack the feature ${feature}`);
    return column;
  });
  return { columns, index: rows.index };
}

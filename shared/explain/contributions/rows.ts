import { group, range } from 'd3-array';
import { gather } from '../../numerics/arrays/positions';
import type { Pipeline } from '../../pipeline/pipeline';
import { classInQuestion, type PredictionList } from '../../predict/list';
import { unseenTest } from '../../preprocess/coding';
import type { Rows } from '../../preprocess/rows';
import { cellsAt } from '../../table/cells-at';
import { nameMatcher } from '../../table/matching';
import type { Column, Lineage } from '../../table/table';
import { copyRows } from '../sample';
import { createExplainer } from './explainer';
import { valuesOfRow, type Explainer } from './log-odds';
/** All that it takes to explain some predicted rows, as plain data. */
export interface RowsToExplain {
  fits: Pipeline[];
  /** For each row, the fit that predicted it. */
  fitOf: Int32Array;
  /** For each row, the class whose log-odds are explained. */
  explained: Int32Array;
  rows: Rows<Column>;
  reference: Rows<Column>;
  /** For each column of the reference, the rows' cells in the file's own units; null where the rows lack it. */
  cells: (Column | null)[];
  /** For each column of the reference, 1 for the rows with a level or a gap that their fit never saw. */
  unseen: Uint8Array[];
}

export interface ExplainedRow {
  /** Among the rows to explain. */
  row: number;
  base: number;
  /** For each column of the reference. */
  values: Float64Array;
}

/** Enough to spread the cost of laying out a tree, and few enough for steady progress. */
const MOST_BLOCK_ROWS = 256;
const BLOCK_CELLS = 1_000_000;

/** Works a block out only when its first row is asked for. */
export function* explainRows(
  { fits, fitOf, explained, rows, reference }: RowsToExplain,
  poll: () => void,
): Generator<ExplainedRow> {
  const explainers: Explainer[] = [];
  const size = Math.min(
    MOST_BLOCK_ROWS,
    Math.ceil(BLOCK_CELLS / (reference.columns.length * fits[0].classes.length)),
  );
  for (let first = 0; first < explained.length; first += size) {
    const block: ExplainedRow[] = [];
    for (const [fit, own] of group(
      range(first, Math.min(explained.length, first + size)),
      (row) => fitOf[row],
    )) {
      const explain = (explainers[fit] ??= createExplainer(fits[fit], reference, poll));
      const found = explain(
        { columns: rows.columns, index: Int32Array.from(own, (row) => rows.index[row]) },
        Int32Array.from(own, (row) => explained[row]),
      );
      own.forEach(
        (row, at) => (block[row - first] = { row, base: found.base[at], values: valuesOfRow(found, at) }),
      );
    }
    yield* block;
  }
}

/** `fits` has the final fit alone, or one for each of the list's folds. `lineage` is the prepared table's. */
export function rowsToExplain(
  list: PredictionList,
  positions: Int32Array,
  { fits, reference, lineage }: Pick<RowsToExplain, 'fits' | 'reference'> & { lineage: Lineage[] },
): RowsToExplain {
  const {
    table,
    predictions: { features },
    foldOf,
  } = list;
  const rows = copyRows(features.columns, gather(features.index, positions));
  const tableRows = gather(list.tableRows, positions);
  const byName = <Named extends { name: string }>(items: Named[]): Map<string, Named> =>
    new Map(items.map((item) => [item.name, item]));
  const [given, inFile, origins] = [byName(rows.columns), byName(table.columns), byName(lineage)];
  const nameInFile = nameMatcher(inFile.keys());
  // A step that changes a number's scale, as a logarithm does, changes its name too.
  const cells = reference.columns.map(({ name, kind }) => {
    const origin = origins.get(name);
    const isRescaled = kind === 'number' && origin && !origin.isAdded && origin.firstName !== name;
    const source = isRescaled && inFile.get(nameInFile(origin.firstName) ?? '');
    return source ? cellsAt(source, tableRows) : (given.get(name) ?? null);
  });
  const fitOf = positions.map((at) => foldOf?.[at] ?? 0);
  const unseen = reference.columns.map(({ name }) => {
    const column = given.get(name);
    const tests = fits.map(({ preprocessing: { codings } }) => {
      const coding = codings.find(({ feature }) => feature === name);
      return coding && column && unseenTest(coding, column);
    });
    return Uint8Array.from(fitOf, (fit, row) => Number(tests[fit]?.(row) ?? false));
  });
  return {
    fits,
    fitOf,
    unseen,
    explained: positions.map((at) => classInQuestion(list, at)),
    rows,
    reference,
    cells,
  };
}

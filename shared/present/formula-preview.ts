import { range } from 'd3-array';
import type { ColumnKind } from '../core/work/reading';
import { FormulaMistake, type FormulaSpan } from '../expression/mistake';
import { namesInFormula, withExactNames } from '../expression/names';
import { columnForStep } from '../prepare/columns';
import { formulaColumn } from '../prepare/steps/formula';
import { cellText, isMissing, type Column, type Table } from '../table/table';

const PREVIEWED_ROWS = 5;
const PREVIEWED_COLUMNS = 3;

type FormulaPreview =
  | { mistake: FormulaSpan & { message: string } }
  | {
      mistake?: undefined;
      /** The first columns that the formula reads, and then its own. */
      columns: { name: string; kind: ColumnKind; cells: (string | null)[] }[];
      /** How many more columns it reads. */
      unshown: number;
      note: string;
    };

function previewCell(column: Column, row: number): string | null {
  if (column.kind !== 'number' || isMissing(column, row)) return cellText(column, row);
  const value = column.values[row];
  return String(Math.abs(value) < 1e5 ? Number(value.toPrecision(6)) : Math.round(value));
}

export function previewFormula(table: Table, formula: string, poll: () => void): FormulaPreview {
  try {
    const { column, note } = formulaColumn(table, { name: '', formula }, poll);
    const exact = withExactNames(
      formula,
      table.columns.map(({ name }) => name),
    );
    const names = namesInFormula(exact);
    const read = names.slice(0, PREVIEWED_COLUMNS).map((name) => columnForStep(table, name));
    const rows = range(Math.min(PREVIEWED_ROWS, table.rows));
    const columns = [...read, column].map((shown) => ({
      name: shown.name,
      kind: shown.kind,
      cells: rows.map((row) => previewCell(shown, row)),
    }));
    return { columns, unshown: names.length - read.length, note };
  } catch (error) {
    if (!(error instanceof FormulaMistake)) throw error;
    return { mistake: { ...error.span, message: error.message } };
  }
}

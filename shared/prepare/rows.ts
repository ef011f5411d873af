import { formatCount, plural } from '../core/format';
import { allPositions, gather, valuesAt } from '../numerics/arrays/positions';
import { sharedFloat64 } from '../numerics/arrays/shared-arrays';
import { isNumeric, type Column, type Removal, type Table } from '../table/table';
import { tidyLevels } from './levels';

function keepCells(column: Column, rows: Int32Array): Column {
  if (!isNumeric(column)) return tidyLevels({ ...column, codes: gather(column.codes, rows) });
  return { ...column, values: valuesAt(column.values, rows, sharedFloat64(rows.length)) };
}

export function everyRow(table: Table): Int32Array {
  return allPositions(table.rows);
}

export function keepRows(table: Table, rows: Int32Array, poll: () => void): Table {
  if (rows.length === table.rows) return table;
  const columns = table.columns.map((column) => {
    poll();
    return keepCells(column, rows);
  });
  return {
    ...table,
    rows: rows.length,
    columns,
    sourceRows: gather(table.sourceRows ?? everyRow(table), rows),
  };
}

/** "275 rows, 263 of them for a blank". */
export function describeRemoval({ rows, blank }: Removal): string {
  if (blank === 0) return rows === 0 ? 'no rows' : plural(rows, 'row');
  return `${plural(rows, 'row')}${blank < rows ? `, ${formatCount(blank)} of them` : ''} for a blank`;
}

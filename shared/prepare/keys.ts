import { sharedInt32 } from '../numerics/arrays/shared-arrays';
import { cellText, isNumeric, type Column } from '../table/table';

const ROWS_BETWEEN_POLLS = 4096;

/** "007", "7.0" and 7 are one key. The digits stay text, so that a long ID loses none. */
export function plainKey(label: string): string {
  const text = label.trim().toLowerCase();
  const number = /^(-?)(\d+)(?:\.(\d+))?$/.exec(text);
  if (!number) return text;
  const [, sign, whole, decimals = ''] = number;
  const fraction = decimals.slice(0, decimals.search(/[1-9]0*$/) + 1);
  return sign + whole.replace(/^0+(?=\d)/, '') + (fraction && `.${fraction}`);
}

/** Gives each row's key, or null where a part of it is blank. */
function keysOf(columns: Column[]): (row: number) => string | null {
  const parts = columns.map((column): ((row: number) => string | null) => {
    if (isNumeric(column)) return (row) => cellText(column, row);
    const keys = column.levels.map(plainKey);
    return (row) => keys[column.codes[row]] || null;
  });
  if (parts.length === 1) return parts[0];
  return (row) => {
    const key = parts.map((part) => part(row));
    return key.includes(null) ? null : JSON.stringify(key);
  };
}

export interface KeyIndex {
  rowOf: Map<string, number>;
  /** The first two rows that share a key, at which the indexing stopped. */
  repeat?: [number, number];
}

export function indexKeys(columns: Column[], rows: number, poll: () => void): KeyIndex {
  const keyOf = keysOf(columns);
  const rowOf = new Map<string, number>();
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const key = keyOf(row);
    if (key === null) continue;
    const earlier = rowOf.get(key);
    if (earlier !== undefined) return { rowOf, repeat: [earlier, row] };
    rowOf.set(key, row);
  }
  return { rowOf };
}

/** For each row, the indexed row that has its key; -1 where none has. */
export function matchKeys(
  columns: Column[],
  rows: number,
  { rowOf }: KeyIndex,
  poll: () => void,
): Int32Array {
  const keyOf = keysOf(columns);
  const matches = sharedInt32(rows);
  for (let row = 0; row < rows; row++) {
    if (row % ROWS_BETWEEN_POLLS === 0) poll();
    const key = keyOf(row);
    matches[row] = key === null ? -1 : (rowOf.get(key) ?? -1);
  }
  return matches;
}

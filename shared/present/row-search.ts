import { positionsWhere } from '../numerics/arrays/positions';
import { isMissing, isNumeric, MS_PER_DAY, type Column, type NumericColumn } from '../table/table';

type RowTest = (row: number) => boolean;

const NUMBER = /^-?(?:\d+|\d{1,3}(?:,\d{3})+)?(?:\.(\d*))?$/;
const DATE = /^(\d{4})(?:-(\d\d)(?:-(\d\d))?)?$/;

/** A whole number finds itself. One with decimals finds the values that round to it or begin with it. */
function numberTest({ values }: NumericColumn, wanted: string): RowTest | null {
  const number = Number(wanted.replaceAll(',', ''));
  if (!Number.isFinite(number)) return null;
  const decimals = NUMBER.exec(wanted)?.at(1);
  if (decimals === undefined) return (row) => values[row] === number;
  const [sign, size] = [wanted.startsWith('-') ? -1 : 1, Math.abs(number)];
  const unit = 10 ** -decimals.length;
  const [from, below] = [Math.max(0, size - unit / 2), Number((size + unit).toPrecision(15))];
  return (row) => sign * values[row] >= from && sign * values[row] < below;
}

/** A year, a month or a day finds the dates within it. */
function dateTest({ values }: NumericColumn, wanted: string): RowTest | null {
  const parts = DATE.exec(wanted)?.slice(1).filter(Boolean).map(Number);
  if (!parts) return null;
  const days = ([year, month = 1, day = 1]: number[]): number => Date.UTC(year, month - 1, day) / MS_PER_DAY;
  const [from, below] = [days(parts), days(parts.with(-1, parts[parts.length - 1] + 1))];
  return (row) => values[row] >= from && values[row] < below;
}

/** No cell is turned into text, which would take seconds on a million rows. */
function cellTest(column: Column, wanted: string): RowTest | null {
  if (isNumeric(column)) return (column.kind === 'date' ? dateTest : numberTest)(column, wanted);
  const found = column.levels.map((level) => level.toLowerCase().includes(wanted));
  return found.includes(true) ? (row) => column.codes[row] >= 0 && found[column.codes[row]] : null;
}

/** The rows with a cell that answers to `search`, in `order` if there is one. "missing" finds gaps too. */
export function searchRows(
  { columns, rows }: { columns: Column[]; rows: number },
  search: string,
  order: Int32Array | null,
  poll: () => void,
): Int32Array {
  const wanted = search.trim().normalize('NFC').toLowerCase();
  const found = new Uint8Array(rows);
  for (const column of columns) {
    poll();
    const gapTest = wanted === 'missing' ? (row: number) => isMissing(column, row) : null;
    for (const test of [cellTest(column, wanted), gapTest]) {
      if (test) for (let row = 0; row < rows; row++) if (test(row)) found[row] = 1;
    }
  }
  return order ? order.filter((row) => found[row] === 1) : positionsWhere(rows, (row) => found[row] === 1);
}

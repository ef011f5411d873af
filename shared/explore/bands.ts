import { bisectLeft, bisectRight, pairs, range, sort } from 'd3-array';
import { formatNumber } from '../core/format';
import { evenlySpread, gather, valuesAt } from '../numerics/arrays/positions';
import { sortedPresent } from '../numerics/statistics/sorted';
import { MISSING_LEVEL, OTHER_LEVEL } from '../preprocess/coding';
import { countCodes } from '../table/classes';
import { formatDate, isMissing, isNumeric, type Column, type NumericColumn } from '../table/table';

/** Some rows, divided by one column: by its levels, its few values, or ranges that hold about as many rows each. */
export interface Bands {
  names: string[];
  /** Each row's index into `names`. */
  bandOf: Int32Array;
  /** The column holds numbers or dates, so the bands are in order. Any band of gaps comes last. */
  ordered: boolean;
}

/** The cuts of a longer column come from so many evenly spread rows. */
const MOST_SORTED = 10_000;
const DIGITS = 3;
const FEWEST_IN_HALF = 30;

export function formatValue({ kind }: Pick<Column, 'kind'>, value: number): string {
  if (kind === 'date') return formatDate(Math.round(value));
  return Math.abs(value) >= 1000 && Math.abs(value) < 10_000
    ? String(Math.round(value))
    : formatNumber(value, DIGITS)
        .replace(/(\.\d*?)0+$/, '$1')
        .replace(/\.$/, '');
}

/** Rounded as they are shown, unless that would make two of them one. */
function roundedCuts(cuts: number[], { kind }: NumericColumn): number[] {
  const rounded = cuts.map((cut) =>
    kind === 'date' || Math.abs(cut) >= 10 ** DIGITS ? Math.round(cut) : Number(cut.toPrecision(DIGITS)),
  );
  return new Set(rounded).size === cuts.length ? rounded : cuts;
}

/** Where ties leave fewer bands than `most`, as the zeros of a count do, the last is halved while both halves are large enough. */
function quantileCuts(sorted: Float64Array, most: number): number[] {
  // Where a quantile ties with the value that a band starts at, the band above starts at the next.
  const cutAt = (place: number, start: number): number =>
    sorted[Math.max(Math.floor(place), bisectRight(sorted, start))];
  const quantiles = range(1, most).map((at) => cutAt((at * sorted.length) / most, sorted[0]));
  const cuts = [...new Set(quantiles.filter(Number.isFinite))];
  while (cuts.length > 0 && cuts.length < most - 1) {
    const start = cuts[cuts.length - 1];
    const first = bisectLeft(sorted, start);
    const cut = cutAt((first + sorted.length) / 2, start);
    const middle = Number.isFinite(cut) ? bisectLeft(sorted, cut) : sorted.length;
    if (Math.min(middle - first, sorted.length - middle) < FEWEST_IN_HALF) break;
    cuts.push(cut);
  }
  return cuts;
}

/** Where each band but the first starts, and the names of all. With few `values`, each has a band of its own. */
export function numberBands(
  column: NumericColumn,
  rows: Int32Array,
  most: number,
): { cuts: number[]; names: string[]; values?: number[] } {
  const sorted = sortedPresent(
    valuesAt(
      column.values,
      Int32Array.from(evenlySpread(rows.length, MOST_SORTED), (at) => rows[at]),
    ),
  );
  const distinct = new Set(sorted);
  const write = (value: number): string =>
    column.kind === 'date' ? formatDate(value) : String(Number(value.toPrecision(12)));
  if (
    distinct.size <= most &&
    rows.every((row) => distinct.has(column.values[row]) || isMissing(column, row))
  )
    return { cuts: [...distinct].slice(1), names: [...distinct].map(write), values: [...distinct] };
  const cuts = roundedCuts(quantileCuts(sorted, most), column);
  if (cuts.length === 0) return { cuts, names: ['any value'] };
  const isCount = sorted.every(Number.isInteger);
  const between = pairs(cuts, (from, below) =>
    isCount && below - from === 1 ? write(from) : `${write(from)} to under ${write(below)}`,
  );
  return { cuts, names: [`under ${write(cuts[0])}`, ...between, `${write(cuts[cuts.length - 1])} or more`] };
}

/** The `most` codes with the highest counts, in their own order. */
export function commonestCodes(counts: number[], most: number): number[] {
  return sort(sort(counts.keys(), (code) => -counts[code]).slice(0, most));
}

function withoutEmpty(names: string[], bandOf: Int32Array, ordered: boolean): Bands {
  const counts = countCodes(bandOf, names.length);
  const kept = range(names.length).filter((band) => counts[band] > 0);
  if (kept.length === names.length) return { names, bandOf, ordered };
  const placeOf = Int32Array.from(names, (_, band) => kept.indexOf(band));
  return { names: kept.map((band) => names[band]), bandOf: gather(placeOf, bandOf), ordered };
}

/** Up to `most` bands, beside those for the rarer levels and for gaps. None is empty. */
export function bandsOf(column: Column, rows: Int32Array, most: number): Bands {
  if (isNumeric(column)) {
    const { cuts, names } = numberBands(column, rows, most);
    const bandOf = new Int32Array(rows.length);
    for (let at = 0; at < rows.length; at++) {
      const value = column.values[rows[at]];
      bandOf[at] = Number.isNaN(value) ? names.length : bisectRight(cuts, value);
    }
    return withoutEmpty([...names, MISSING_LEVEL], bandOf, true);
  }
  const codes = gather(column.codes, rows);
  const counts = countCodes(codes, column.levels.length);
  const shown = commonestCodes(counts, most);
  const bandOfCode = new Int32Array(counts.length).fill(shown.length);
  shown.forEach((code, band) => (bandOfCode[code] = band));
  const bandOf = codes.map((code) => (code < 0 ? shown.length + 1 : bandOfCode[code]));
  return withoutEmpty(
    [...shown.map((code) => column.levels[code]), OTHER_LEVEL, MISSING_LEVEL],
    bandOf,
    false,
  );
}

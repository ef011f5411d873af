import { sum } from 'd3-array';
import { formatList, plural, quote } from '../core/format';
import type { Warning } from '../core/problem';
import { sortedPresent } from '../numerics/statistics/sorted';
import type { Column } from '../table/table';
/** Numbers such as -99 and 999 that stand for a missing value. */

/** 9, 99, 999.9 and so on. Only such a value at the very end of a column's range, or -1, starts a search. */
const NINES = /^-?9+(\.9+)?$/;
/** Surveys put "refused" and "don't know" beside it: 7, 8, 77, 88, 97, 998, or -1 to -8. */
const COMPANIONS = /^-?(9*[6-9]|7+|8+|9+\.9+)$|^-[1-5]$/;
/** So many equal values at the end of a range are no accident of its tail. */
const PILE = 5;
/** A rating's last value holds at least so many rows, where a count thins out. */
const FULL_LAST_VALUE = 20;
const NEIGHBOURS = 10;

interface Tally {
  value: number;
  rows: number;
}

/** In rising order. */
function tally(values: Float64Array): Tally[] {
  const tallies: Tally[] = [];
  for (const value of sortedPresent(values)) {
    const last = tallies.at(-1);
    if (last?.value === value) last.rows++;
    else tallies.push({ value, rows: 1 });
  }
  return tallies;
}

/** In both of these tests, `rest` runs from the value next to the suspect to the far end of the range. */
function isLoneNegative({ value, rows }: Tally, rest: Tally[]): boolean {
  const [next] = rest;
  if (value >= 0 || next.value < 0) return false;
  if (value <= -9) return rows > 1 || value <= -99;
  // A scale may well run -1, 0, 1, and a temperature end at -1.
  return rows >= PILE && (next.value >= 1 || (rest.length >= NEIGHBOURS && rows >= 3 * next.rows));
}

function liesApart({ value, rows }: Tally, rest: Tally[]): boolean {
  const [next] = rest;
  const gap = Math.abs(value - next.value);
  const span = Math.abs(next.value - rest[rest.length - 1].value);
  const isScale = rest.every((other) => Number.isInteger(other.value)) && span < 2 * rest.length;
  if (Math.abs(value) < 10) return isScale && gap >= 3 && rows >= PILE && next.rows >= FULL_LAST_VALUE;
  // A few doses or prices, such as 19, 49 and 99, lie far apart by design.
  const arePrices = 2 * rest.filter((other) => String(other.value).endsWith('9')).length > rest.length;
  if (arePrices || (rest.length < NEIGHBOURS && !isScale)) return false;
  if (gap >= (rows > 1 ? span : 3 * span)) return rows > 1 || Math.abs(value) >= 999 || isScale;
  const near = rest.slice(0, NEIGHBOURS);
  const spacing = Math.abs(next.value - near[near.length - 1].value) / (near.length - 1);
  return rows >= Math.max(PILE, 3 * next.rows) && gap >= 4 * spacing;
}

/** The longest run of codes at the start of `tallies` that stands apart from the values after it. */
function leadingCodes(tallies: Tally[]): Tally[] {
  if (!mayStartCodes(tallies[0].value)) return [];
  const run = tallies.findIndex(({ value }) => !COMPANIONS.test(String(value)));
  for (let count = Math.min(run < 0 ? Infinity : run, tallies.length - 2); count > 0; count--) {
    const [codes, rest] = [tallies.slice(0, count), tallies.slice(count)];
    const innermost = codes[count - 1];
    if (isLoneNegative(innermost, rest) || liesApart(innermost, rest)) return codes;
  }
  return [];
}

function mayStartCodes(value: number): boolean {
  return value === -1 || NINES.test(String(value));
}

export function findMissingCodes(column: Column): Warning | null {
  if (column.kind !== 'number') return null;
  // Most columns are cleared by their two ends, without sorting.
  let [lowest, highest] = [Infinity, -Infinity];
  for (let row = 0; row < column.values.length; row++) {
    const value = column.values[row];
    if (value < lowest) lowest = value;
    if (value > highest) highest = value;
  }
  if (!mayStartCodes(lowest) && !mayStartCodes(highest)) return null;

  const all = tally(column.values);
  const low = lowest < 0 ? leadingCodes(all) : [];
  const high = highest > 0 ? leadingCodes(all.slice(low.length).reverse()).reverse() : [];
  const codes = [...low, ...high];
  if (codes.length === 0) return null;

  const values = codes.map(({ value }) => value);
  const [name, listed] = [quote(column.name), formatList(values.map(String))];
  const [from, to] = [all[low.length].value, all[all.length - 1 - high.length].value];
  return {
    code: 'missing-code',
    column: column.name,
    message: `${name} runs from ${from} to ${to}, but holds ${listed} in ${plural(
      sum(codes, ({ rows }) => rows),
      'row',
    )}. That looks like a code for “missing”.`,
    remedy: { label: `Treat ${listed} as missing`, step: { do: 'missing', column: column.name, values } },
  };
}

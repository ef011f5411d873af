import { deviation, mean, minIndex, range, rollup, sum } from 'd3-array';
import { shuffle, type Random } from '../../numerics/random/random';
import { isNumeric, type Column, type LabelColumn, type NumericColumn } from '../../table/table';
/** With more to choose from, the rows near the centre would always win. */
const CANDIDATES = 12;

/** How far the rows that are taken stray from all the rows in one column. */
interface Balance {
  /** The squared distance with this row too, up to a constant. */
  costOf(row: number): number;
  take(row: number): void;
}

function numberBalance({ values }: NumericColumn): Balance {
  const [center, scale] = [mean(values) ?? 0, deviation(values) ?? 0];
  const standardised = (row: number): number => (values[row] - center) / scale || 0;
  let surplus = 0;
  return {
    costOf: (row) => (surplus + standardised(row)) ** 2,
    take: (row) => (surplus += standardised(row)),
  };
}

function levelBalance({ codes }: LabelColumn): Balance {
  const shares = rollup(
    codes,
    (own) => own.length / codes.length,
    (code) => code,
  );
  const counts = new Map<number, number>();
  let taken = 0;
  return {
    // The indicators of two even levels, doubled, vary as much as a standardised number.
    costOf: (row) => 4 * ((counts.get(codes[row]) ?? 0) - (taken + 1) * (shares.get(codes[row]) ?? 0)),
    take(row) {
      counts.set(codes[row], (counts.get(codes[row]) ?? 0) + 1);
      taken++;
    },
  };
}

/** A few of all the columns' rows, whose means and shares of levels are nearer the whole's than a random few's are. */
export function balancedRows(columns: Column[], rows: number, count: number, random: Random): number[] {
  const shuffled = range(rows);
  if (rows <= count) return shuffled;
  shuffle(shuffled, random);
  const balances = columns.map((column) =>
    isNumeric(column) ? numberBalance(column) : levelBalance(column),
  );
  const each = Math.min(CANDIDATES, Math.floor(rows / count));
  return range(count).map((place) => {
    const candidates = shuffled.slice(place * each, (place + 1) * each);
    const best = candidates[minIndex(candidates, (row) => sum(balances, (own) => own.costOf(row)))];
    for (const own of balances) own.take(best);
    return best;
  });
}

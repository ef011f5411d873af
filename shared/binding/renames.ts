import { bisectRight, max, mean, range, sum } from 'd3-array';
import { cellText, isNumeric, type Column, type Table } from '../table/table';

const SAMPLED_ROWS = 200;
const PLACE_WEIGHT = 0.5;
/** Contents that are all but the same reach this alone, and so does a similar name in the same place. */
const LEAST_LIKENESS = 0.9;

interface Profile {
  column: Column;
  place: number;
  bigrams: Set<string>;
  /** Of evenly spaced rows: the numbers in rising order, or else the labels. */
  numbers: number[];
  labels: string[];
  known: Set<string>;
}

function profileOf(table: Table, column: Column): Profile {
  const rows = range(0, table.rows, Math.ceil(table.rows / SAMPLED_ROWS));
  const letters = column.name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const numbers = isNumeric(column) ? rows.map((row) => column.values[row]).filter(Number.isFinite) : [];
  const labels = isNumeric(column) ? [] : rows.flatMap((row) => cellText(column, row)?.toLowerCase() ?? []);
  return {
    column,
    place: table.columns.indexOf(column),
    bigrams: new Set(range(Math.max(1, letters.length - 1)).map((at) => letters.slice(at, at + 2))),
    numbers: numbers.sort((a, b) => a - b),
    labels,
    known: new Set(labels),
  };
}

/** Dice's coefficient of the pairs of letters. */
function nameLikeness({ bigrams: a }: Profile, { bigrams: b }: Profile): number {
  return (2 * sum(a, (pair) => Number(b.has(pair)))) / (a.size + b.size);
}

/** Of numbers, 1 less the Kolmogorov-Smirnov distance; of labels, the share of cells whose label is known. */
function contentLikeness(was: Profile, now: Profile): number {
  if (!isNumeric(was.column)) return mean(now.labels, (label) => Number(was.known.has(label))) ?? 0;
  if (was.column.kind !== now.column.kind || was.numbers.length * now.numbers.length === 0) return 0;
  const share = ({ numbers }: Profile, value: number): number => bisectRight(numbers, value) / numbers.length;
  return (
    1 -
    (max([...was.numbers, ...now.numbers], (value) => Math.abs(share(was, value) - share(now, value))) ?? 1)
  );
}

/** Comparing the contents of every pair of two unrelated wide tables would take minutes. */
const MOST_COMPARED_PAIRS = 20_000;

/** For each column that is gone, the spare one that it most likely became. No column is suggested twice. */
export function likelyRenames(
  before: Table,
  gone: Column[],
  after: Table,
  spare: Column[],
  poll: () => void,
): Map<Column, Column> {
  const candidates = spare.map((column) => profileOf(after, column));
  const comparesAll = gone.length * spare.length <= MOST_COMPARED_PAIRS;
  const pairs = gone.flatMap((column) => {
    poll();
    const was = profileOf(before, column);
    return candidates.flatMap((now) => {
      const isInPlace =
        was.place === now.place || before.columns.length - was.place === after.columns.length - now.place;
      const contents = comparesAll || isInPlace ? contentLikeness(was, now) : 0;
      const likeness = nameLikeness(was, now) + contents + PLACE_WEIGHT * Number(isInPlace);
      return likeness >= LEAST_LIKENESS ? { was: column, now: now.column, likeness } : [];
    });
  });
  const [likely, taken] = [new Map<Column, Column>(), new Set<Column>()];
  for (const { was, now } of pairs.sort((a, b) => b.likeness - a.likeness)) {
    if (likely.has(was) || taken.has(now)) continue;
    likely.set(was, now);
    taken.add(now);
  }
  return likely;
}

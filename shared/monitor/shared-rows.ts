import { sum } from 'd3-array';
import type { Work } from '../core/work/work';
import { rowHashes } from '../prepare/copies';
import { recode } from '../prepare/levels';
import { columnsNeeded } from '../prepare/lineage';
import { everyRow } from '../prepare/rows';
import { levelMatcher, matchColumns } from '../table/matching';
import { isNumeric, type Column, type Table } from '../table/table';

/** Some rows of a table, as it was read or after the steps. */
export interface TableRows {
  table: Table;
  rows: Int32Array;
}

/** The column with the known column's codes. A level that is not known gets one beyond those. */
function codedLike(column: Column, known: Column): Column {
  if (isNumeric(column)) return column;
  if (isNumeric(known)) {
    const numbers = column.levels.map(Number);
    return { ...known, values: Float64Array.from(column.codes, (code) => numbers[code] ?? NaN) };
  }
  const spell = known.kind === 'category' ? levelMatcher(known.levels) : undefined;
  const codeOf = new Map(known.levels.map((level, code) => [level, code]));
  const newCodes = column.levels.map((level) => codeOf.get(spell?.(level) ?? level) ?? known.levels.length);
  return { ...column, codes: recode(column.codes, newCodes) };
}

/** The columns that both tables have, coded alike. */
export function pairColumns(known: Table, table: Table): { old: Column; own: Column }[] {
  const byName = new Map(table.columns.map((column) => [column.name, column]));
  return matchColumns(known.columns, [...byName.keys()]).flatMap((name, at) => {
    const [old, own] = [known.columns[at], byName.get(name ?? '')];
    return own && (isNumeric(old) || !isNumeric(own)) ? { old, own: codedLike(own, old) } : [];
  });
}

function tally(hashes: Float64Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (const hash of hashes) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return counts;
}

/**
 * The places among `found` that equal a known row, or none where different cases would do so about as often. That
 * chance is the share of the known rows that equal another (Good, 1953), and at least `leastChance`.
 */
export function copiesAmong(known: Float64Array, found: Float64Array, leastChance = 0): number[] {
  const counts = tally(known);
  const equal = [...found.keys()].filter((at) => counts.has(found[at]));
  const repeated = sum(counts.values(), (count) => (count > 1 ? count : 0));
  const chance = Math.max(leastChance, (repeated + 1) / (known.length + 1));
  const spread = chance * (1 - chance);
  const noise = Math.sqrt(spread * (1 / found.length + 2 / known.length));
  // Drift moves the chance a little too, so the copies' share of the rows must be at least half of it.
  return equal.length / found.length - chance > Math.max(3 * noise, spread / 2) ? equal : [];
}

/**
 * The places among the `found` rows of those that are `known` ones again. They are sought by all columns, and then by the
 * features alone, since an export may number its rows anew. The outcome is left aside, or only surprising rows would stay.
 */
export function findSharedRows(
  known: TableRows,
  found: TableRows,
  { steps, task }: Pick<Work, 'steps' | 'task'>,
  poll: () => void,
): Set<number> {
  if (known.table.hash === found.table.hash && known.table.reading.sheet === found.table.reading.sheet)
    return new Set(found.rows.keys());
  const [features, outcome] = [task.features, [task.target]].map(
    (names) => new Set([...names, ...columnsNeeded(steps, names)]),
  );
  const all = pairColumns(known.table, found.table).filter(
    ({ old }) => features.has(old.name) || !outcome.has(old.name),
  );
  const used = all.filter(({ old }) => features.has(old.name));
  const hash = (pairs: typeof all, side: 'old' | 'own', rows: Int32Array): Float64Array =>
    rowHashes(
      pairs.map((pair) => pair[side]),
      rows,
      poll,
    );
  const knownFeatures = hash(used, 'old', known.rows);
  // Both tables may number their rows from 1, and two rows of one number are then equal as often as any two are.
  const agreement =
    sum(tally(knownFeatures).values(), (count) => count * (count - 1)) / known.rows.length ** 2;
  const shared = new Set(copiesAmong(hash(all, 'old', known.rows), hash(all, 'own', found.rows), agreement));
  const rest = Int32Array.from(found.rows.keys()).filter((at) => !shared.has(at));
  const restRows = rest.map((at) => found.rows[at]);
  for (const at of copiesAmong(knownFeatures, hash(used, 'own', restRows))) shared.add(rest[at]);
  return shared;
}

/** Whether most of the rows of `other` are in `table` too. */
export function holdsRowsOf(
  table: Table,
  other: Table,
  work: Pick<Work, 'steps' | 'task'>,
  poll: () => void,
): boolean {
  const [known, found] = [table, other].map((one) => ({ table: one, rows: everyRow(one) }));
  return findSharedRows(known, found, work, poll).size > other.rows / 2;
}

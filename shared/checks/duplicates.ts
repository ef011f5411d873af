import { formatCount, plural, quoteList } from '../core/format';
import type { Remedy, Warning } from '../core/problem';
import { addCellHashes, firstCopies, rowHashes } from '../prepare/copies';
import type { Column, Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { NEVER_HELD_OUT } from '../task/folds';
import { stratifiedSample } from '../task/sample';

const SAMPLE_CELLS = 2_000_000;
const MOST_SAMPLED_ROWS = 50_000;
/** Features that go together make more equal rows than the estimate allows for. */
const BEYOND_CHANCE = 4;
/** Columns are coarse, as a survey's are, where two rows disagree in the average one at odds below these. */
const COARSE_ODDS = 6;
/** Equal rows that are too few to show in a score need only so many near misses each to pass for chance. */
const NEAR_MISSES_IF_HARMLESS = 3;
/** Copies flatter the scores where this share of a class's test rows, and this many, have one to train on. */
const FLATTERING_SHARE = 0.05;
const FEWEST_FLATTERED = 5;

function equalPairs(hashes: Float64Array): number {
  const sorted = hashes.toSorted();
  let [pairs, run] = [0, 0];
  for (let at = 1; at < sorted.length; at++) {
    run = sorted[at] === sorted[at - 1] ? run + 1 : 0;
    pairs += run;
  }
  return pairs;
}

/**
 * Where rows are equal by chance, many more differ in one column alone: (1 - c) / c times as many for a column in
 * which two rows agree with probability c. Rows that were copied have no such near misses.
 */
function equalByChance(columns: Column[], dataset: Dataset, isHarmless: boolean, poll: () => void): boolean {
  const { rows } = stratifiedSample(
    dataset,
    Math.min(MOST_SAMPLED_ROWS, Math.ceil(SAMPLE_CELLS / columns.length)),
  );
  const hashes = rowHashes(columns, rows, poll);
  const [equal, all] = [equalPairs(hashes), (rows.length * (rows.length - 1)) / 2];
  let [nearMisses, odds] = [0, 0];
  columns.forEach((column, place) => {
    poll();
    const cells = new Float64Array(rows.length);
    addCellHashes(column, place, rows, cells);
    const agreeing = Math.max(1, equalPairs(cells));
    odds += (all - agreeing) / agreeing;

    nearMisses += equalPairs(hashes.map((hash, at) => hash - cells[at])) - equal;
  });
  // With so few kinds of row that one pair in a hundred is equal, the columns may leave no room for near misses.
  const fewKinds = equal > Math.max(all / 100, 5 * rows.length);
  if (fewKinds || nearMisses === 0) return fewKinds;
  if (isHarmless && nearMisses >= NEAR_MISSES_IF_HARMLESS * equal) return true;
  // Answers go together too closely for the estimate: many people tick the top box throughout.
  if (odds < COARSE_ODDS * columns.length && nearMisses >= equal) return true;
  return equal * odds <= BEYOND_CHANCE * nearMisses;
}

/** How many test rows have a copy among the rows that their model trains on, and whether that would show. */
function flattery(first: Int32Array, { foldOf, labels, classes }: Dataset): { rows: number; shows: boolean } {
  const straddles = new Uint8Array(first.length);
  for (let at = 0; at < first.length; at++) if (foldOf[at] !== foldOf[first[at]]) straddles[first[at]] = 1;
  const [tested, flattered] = [new Int32Array(classes.length), new Int32Array(classes.length)];
  for (let at = 0; at < first.length; at++) {
    if (foldOf[at] === NEVER_HELD_OUT) continue;
    tested[labels[at]]++;
    flattered[labels[at]] += straddles[first[at]];
  }
  const rows = flattered.reduce((total, count) => total + count);
  const shows = flattered.some(
    (count, k) => count >= Math.max(FEWEST_FLATTERED, FLATTERING_SHARE * tested[k]),
  );
  return { rows, shows };
}

/** Rows are compared in every column but the `ids`, in which even a copy would differ. */
export function findDuplicates(table: Table, dataset: Dataset, ids: Column[], poll: () => void): Warning[] {
  const columns = table.columns.filter((column) => !ids.includes(column));
  if (columns.length < 2) return [];
  const first = firstCopies(columns, dataset.rows, poll);
  let copies = 0;
  for (let at = 0; at < first.length; at++) if (first[at] !== at) copies++;
  if (copies === 0) return [];

  const code = 'duplicate-rows';
  const ignoring = ids.map(({ name }) => name);
  const apart = ids.length > 0 ? `, apart from ${quoteList(ignoring, 3)}` : '';
  const found = `${plural(copies, 'row repeats', 'rows repeat')} an earlier one${apart}.`;
  const { rows, shows } = flattery(first, dataset);
  if (equalByChance(columns, dataset, !shows, poll)) {
    // No remedy: without these rows the table would no longer say how common each kind of row is.
    return [{ code, note: true, message: `${found} Among rows so alike, that is to be expected.` }];
  }
  const remedy: Remedy = {
    label: copies === 1 ? 'Remove the copy' : 'Remove the copies',
    step: { do: 'distinct', ...(ids.length > 0 && { ignoring }) },
  };

  if (!shows) return [{ code, note: true, message: found, remedy }];
  const message = `${found} ${formatCount(rows)} test rows have a copy among the training rows, which flatters the scores.`;
  return [{ code, message, remedy }];
}

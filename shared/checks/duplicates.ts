import { sum } from 'd3-array';
import { formatPercent, plural, quoteList } from '../core/format';
import type { Remedy, Warning } from '../core/problem';
import { gather } from '../numerics/arrays/positions';
import { addCellHashes, firstCopies, rowHashes } from '../prepare/copies';
import { everyRow } from '../prepare/rows';
import { comparedColumns } from '../prepare/steps/distinct';
import type { Column, Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import { inSeveralFolds, NEVER_HELD_OUT } from '../task/folds';
import { stratifiedSample } from '../task/sample';
import { isNamedAsId } from '../task/suggest';

const SAMPLE_CELLS = 2_000_000;
const MOST_SAMPLED_ROWS = 50_000;
/** Features that go together make more equal rows than the estimate allows for. */
const BEYOND_CHANCE = 4;
/** Columns are coarse, as a survey's are, where two rows disagree in the average one at odds below these. */
const COARSE_ODDS = 6;
/** Equal rows that are too few to show in a score need only so many near misses each to pass for chance. */
const NEAR_MISSES_IF_HARMLESS = 3;
/** Rows whose IDs say that they are different cases need fewer still. A row number says nothing. */
const NEAR_MISSES_WITH_IDS = 1;
/** Copies flatter the scores where this share of a class's held-out rows, and this many, have one to train on. */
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
 * `enough` near misses for each equal pair settle it without the estimate.
 */
function equalByChance(columns: Column[], dataset: Dataset, enough: number, poll: () => void): boolean {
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
  if (nearMisses >= enough * equal) return true;
  // Answers go together too closely for the estimate: many people tick the top box throughout.
  if (odds < COARSE_ODDS * columns.length && nearMisses >= equal) return true;
  return equal * odds <= BEYOND_CHANCE * nearMisses;
}

/** The share of held-out rows that have a copy among the rows that their model trains on, and whether that would show. */
function flattery(
  first: Int32Array,
  { rows, foldOf, labels, classes }: Dataset,
): { share: number; shows: boolean } {
  const originals = gather(first, rows);
  const straddles = inSeveralFolds(originals, foldOf);
  const [heldOut, flattered] = [new Int32Array(classes.length), new Int32Array(classes.length)];
  originals.forEach((original, at) => {
    if (foldOf[at] === NEVER_HELD_OUT) return;
    heldOut[labels[at]]++;
    flattered[labels[at]] += straddles[original];
  });
  const shows = flattered.some(
    (count, k) => count >= Math.max(FEWEST_FLATTERED, FLATTERING_SHARE * heldOut[k]),
  );
  return { share: sum(flattered) / sum(heldOut), shows };
}

/** Compares and counts just as the step that removes copies does. Even a copy would differ in the `ids`. */
export function findDuplicates(table: Table, dataset: Dataset, ids: Column[], poll: () => void): Warning[] {
  const ownIds = comparedColumns(table, []).filter((column) => ids.includes(column));
  const ignoring = ownIds.map(({ name }) => name);
  const columns = comparedColumns(table, ignoring);
  if (columns.length < 2) return [];
  const first = firstCopies(columns, everyRow(table), poll);
  if (dataset.rows.every((row) => first[row] === row)) return [];
  const copies = first.filter((earliest, row) => earliest !== row).length;

  const code = 'duplicate-rows';
  const apart = ignoring.length > 0 ? `, apart from ${quoteList(ignoring, 3)}` : '';
  const found = `${plural(copies, 'row repeats', 'rows repeat')} an earlier one${apart}.`;
  const { share, shows } = flattery(first, dataset);
  const hasIds = ownIds.some((column) => column.kind === 'text' || isNamedAsId(column));
  const withoutIds = shows ? Infinity : NEAR_MISSES_IF_HARMLESS;
  if (equalByChance(columns, dataset, hasIds ? NEAR_MISSES_WITH_IDS : withoutIds, poll)) {
    // No remedy: without these rows the table would no longer say how common each kind of row is.
    return [{ code, note: true, message: `${found} Among rows so alike, that is to be expected.` }];
  }
  const remedy: Remedy = {
    label: copies === 1 ? 'Remove the copy' : 'Remove the copies',
    step: { do: 'distinct', ...(ignoring.length > 0 && { ignoring }) },
  };

  if (!shows) return [{ code, note: true, message: found, remedy }];
  const message = `${found} If they are the same cases, that flatters the scores: ${formatPercent(share)} of the held-out rows have a copy among the training rows. If they are different cases, keep them.`;
  return [{ code, message, remedy }];
}

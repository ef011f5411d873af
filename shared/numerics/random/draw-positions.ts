import { sum } from 'd3-array';
import { allPositions } from '../arrays/positions';
import type { Random } from './random';

/**
 * Rising positions in `labels`: a simple random sample of `quotas[k]` of the `counts[k]` rows of each class k.
 * It takes one random number for each row that is drawn (Vitter, 1984, algorithm A).
 */
export function drawPositions(
  labels: Int32Array,
  counts: number[],
  quotas: number[],
  random: Random,
): Int32Array {
  const positions = new Int32Array(sum(quotas));
  const [left, wanted] = [Int32Array.from(counts), Int32Array.from(quotas)];
  // The chance of passing over all of a class's rows since its last draw, over a uniform number.
  const odds = Float64Array.from(counts, () => 1 / (1 - random.uniform()));
  for (let at = 0, found = 0; found < positions.length; at++) {
    const label = labels[at];
    odds[label] *= 1 - wanted[label] / left[label]--;
    if (odds[label] >= 1) continue;
    positions[found++] = at;
    wanted[label]--;
    odds[label] = 1 / (1 - random.uniform());
  }
  return positions;
}

/** `most` rows without replacement, by Floyd's method, or all of them; in rising order. */
export function sampleRows(rows: number, most: number, random: Random): Int32Array {
  if (rows <= most) return allPositions(rows);
  const chosen = new Set<number>();
  for (let last = rows - most; last < rows; last++) {
    const row = Math.floor(random.uniform() * (last + 1));
    chosen.add(chosen.has(row) ? last : row);
  }
  return Int32Array.from(chosen).sort();
}

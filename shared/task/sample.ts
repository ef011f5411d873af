import { sum } from 'd3-array';
import { allPositions, gather } from '../numerics/arrays/positions';
import { drawPositions } from '../numerics/random/draw-positions';
import { createRandom } from '../numerics/random/random';
import { countCodes } from '../table/classes';
import type { Dataset } from './dataset';
import { splitsOf, trainingPositions } from './folds';

/** Some of a table's rows, each with its index into the classes. */
export type ClassedRows = Pick<Dataset, 'rows' | 'labels' | 'classes' | 'seed'>;

export interface Sample extends ClassedRows {
  /** Where each row is in what was sampled, in rising order. */
  positions: Int32Array;
}

/** Each class gets up to `fewest` rows, and a share of the places that are left. */
function quotas(counts: number[], most: number, fewest: number): number[] {
  const floor = Math.min(fewest, Math.floor(most / (2 * counts.length)));
  const sure = counts.map((count) => Math.min(count, floor));
  const share = (most - sum(sure)) / (sum(counts) - sum(sure));
  // Rounding the running total makes the quotas add up to `most`.
  let [running, given] = [0, 0];
  return counts.map((count, k) => {
    running += share * (count - sure[k]);
    const extra = Math.round(running) - given;
    given += extra;
    return sure[k] + extra;
  });
}

export function rowsAt({ rows, labels, classes, seed }: ClassedRows, positions: Int32Array): Sample {
  return { positions, rows: gather(rows, positions), labels: gather(labels, positions), classes, seed };
}

/** The rows that the final fit trains on. */
export function finalTraining(dataset: Dataset): Sample {
  return rowsAt(dataset, trainingPositions(dataset.foldOf, splitsOf(dataset.validation)[0]));
}

/** All rows, or a seeded sample of `most` with the classes in proportion, but at least `fewest` of a rare one. */
export function stratifiedSample(source: ClassedRows, most: number, fewest: number = 0): Sample {
  const { labels, classes, seed } = source;
  if (labels.length <= most) return rowsAt(source, allPositions(labels.length));
  const counts = countCodes(labels, classes.length);
  return rowsAt(source, drawPositions(labels, counts, quotas(counts, most, fewest), createRandom([seed])));
}

/** As `stratifiedSample`, of rows that are known by their positions alone. */
export function samplePositions(
  { labels, classes }: Pick<ClassedRows, 'labels' | 'classes'>,
  most: number,
  fewest: number,
  seed: number,
): Sample {
  return stratifiedSample({ rows: allPositions(labels.length), labels, classes, seed }, most, fewest);
}

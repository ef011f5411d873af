/** How much two features say the same, from 0 to 1: Spearman's correlation, the correlation ratio of ranks, or Cramér's V. */

import { bisectLeft, bisectRight, range, sort, sum } from 'd3-array';
import { dot, norm } from '../numerics/algebra/vectors';
import { valuesAt } from '../numerics/arrays/positions';
import { sortedPresent } from '../numerics/statistics/sorted';
import { countCodes } from '../table/classes';
import { isNumeric, type Column } from '../table/table';
import type { Dataset } from '../task/dataset';
import { stratifiedSample } from '../task/sample';
import { bandsOf, type Bands } from './bands';

const MOST_ROWS = 1_000;
const MOST_LEVELS = 20;
/** Among more features than this, each stands alone. */
const MOST_FEATURES = 300;
const MUCH_THE_SAME = 0.8;

/** A number's ranks, centred and of length 1, with 0 for a gap; or a category's bands. */
type Profile = Float64Array | Bands;

/** Twice each value's distance from the middle rank. A gap counts as the median, and so gets 0. */
export function centredRanks(values: Float64Array): Float64Array {
  const sorted = sortedPresent(values);
  return values.map((value) =>
    Number.isNaN(value) ? 0 : bisectLeft(sorted, value) + bisectRight(sorted, value) - sorted.length,
  );
}

function profileOf(column: Column, rows: Int32Array): Profile {
  if (!isNumeric(column)) return bandsOf(column, rows, MOST_LEVELS);
  const ranks = centredRanks(valuesAt(column.values, rows));
  const length = norm(ranks) || 1;
  return ranks.map((rank) => rank / length);
}

/** The root of a share of variance, less what its degrees of freedom explain by chance. */
function beyondChance(share: number, freedom: number, rows: number): number {
  const chance = freedom / (rows - 1);
  return chance < 1 ? Math.sqrt(Math.max(0, (share - chance) / (1 - chance))) : 0;
}

function correlationRatio(ranks: Float64Array, { names, bandOf }: Bands): number {
  const [counts, sums] = [countCodes(bandOf, names.length), new Float64Array(names.length)];
  for (let row = 0; row < ranks.length; row++) sums[bandOf[row]] += ranks[row];
  return beyondChance(
    sum(sums, (total, band) => total ** 2 / counts[band]),
    names.length - 1,
    ranks.length,
  );
}

function cramersV(a: Bands, b: Bands): number {
  const [height, width] = [a.names.length, b.names.length];
  if (height < 2 || width < 2) return 0;
  const [down, across] = [countCodes(a.bandOf, height), countCodes(b.bandOf, width)];
  const cells = countCodes(
    a.bandOf.map((band, row) => band * width + b.bandOf[row]),
    height * width,
  );
  const phiSquared =
    sum(cells, (count, cell) => count ** 2 / down[Math.floor(cell / width)] / across[cell % width]) - 1;
  return beyondChance(
    phiSquared / (Math.min(height, width) - 1),
    Math.max(height, width) - 1,
    a.bandOf.length,
  );
}

function between(a: Profile, b: Profile): number {
  if (a instanceof Float64Array)
    return b instanceof Float64Array ? beyondChance(dot(a, b) ** 2, 1, a.length) : correlationRatio(a, b);
  return b instanceof Float64Array ? correlationRatio(b, a) : cramersV(a, b);
}

/** Gives the association of any two features, by their indexes. */
export function associations(dataset: Dataset): (a: number, b: number) => number {
  const { rows } = stratifiedSample(dataset, MOST_ROWS);
  const profiles: Profile[] = [];
  const profile = (feature: number): Profile =>
    (profiles[feature] ??= profileOf(dataset.features[feature], rows));
  return (a, b) => between(profile(a), profile(b));
}

/** The indexes of the features, in sets within which every two say much the same. The closest pairs join first. */
export function alikeSets(dataset: Dataset, poll: () => void): number[][] {
  const all = range(dataset.features.length);
  const setOf = all.map((feature) => [feature]);
  if (all.length > MOST_FEATURES) return setOf;
  const association = associations(dataset);
  const strengths = all.map((a) => {
    poll();
    return range(a).map((b) => association(a, b));
  });
  const strength = (a: number, b: number): number => strengths[Math.max(a, b)][Math.min(a, b)];
  const close = all.flatMap((a) =>
    range(a)
      .filter((b) => strength(a, b) >= MUCH_THE_SAME)
      .map((b) => [a, b]),
  );
  for (const [a, b] of sort(close, ([a, b]) => -strength(a, b))) {
    if (
      setOf[a] === setOf[b] ||
      !setOf[a].every((one) => setOf[b].every((other) => strength(one, other) >= MUCH_THE_SAME))
    )
      continue;
    const joined = sort([...setOf[a], ...setOf[b]]);
    for (const feature of joined) setOf[feature] = joined;
  }
  return [...new Set(setOf)];
}

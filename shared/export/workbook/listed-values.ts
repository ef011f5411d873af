import { greatest, pairs, range, sort, ticks } from 'd3-array';

/** A whole number with no more values than this has a line for each. */
const MOST_WHOLE_VALUES = 21;
/** Most rows of a count have one of these, however far the others reach. */
const SMALL_COUNTS = [1, 2, 3, 4, 5];
/** In points, between a curve and the straight line through two listed values. */
const MOST_ERROR = 1;
const MOST_ROUNDS = 8;
const TRIED_BETWEEN = 20;

function roundValues(low: number, high: number, isWhole: boolean): number[] {
  if (isWhole && high - low < MOST_WHOLE_VALUES) return range(low, high + 1);
  const later = [...(isWhole && low === 0 ? SMALL_COUNTS : []), ...ticks(low, high, 8), high];
  return [low, ...new Set(later.filter((value) => value > low))];
}

/** The round value between two where the curve is furthest from their straight line, if that is too far. */
function worstBetween(
  from: number,
  to: number,
  isWhole: boolean,
  pointsAt: (values: number[]) => number[],
): number[] {
  const tried = ticks(from, to, TRIED_BETWEEN).filter(
    (value) => value > from && value < to && (!isWhole || Number.isInteger(value)),
  );
  const [first, last, ...points] = pointsAt([from, to, ...tried]);
  const error = (at: number): number =>
    Math.abs(points[at] - first - ((last - first) * (tried[at] - from)) / (to - from));
  const worst = greatest(tried.keys(), error);
  return worst !== undefined && error(worst) > MOST_ERROR ? [tried[worst]] : [];
}

/** The values of a number that a scorecard lists: its ends, round ones between, and more wherever `pointsAt` bends. */
export function listedValues(
  low: number,
  high: number,
  isDate: boolean,
  pointsAt?: (values: number[]) => number[],
): number[] {
  const isWhole = isDate || (Number.isInteger(low) && Number.isInteger(high));
  const first = isDate ? Math.ceil(low) : low;
  let values = roundValues(first, isDate ? Math.max(first, Math.floor(high)) : high, isWhole);
  // From 0 to 1 may be a share as well as a yes or no.
  const staysWhole = isDate || (isWhole && high - low > 1);
  for (let round = 0; pointsAt && round < MOST_ROUNDS; round++) {
    const added = pairs(values).flatMap(([from, to]) => worstBetween(from, to, staysWhole, pointsAt));
    if (added.length === 0) break;
    values = sort([...values, ...added]);
  }
  return values;
}

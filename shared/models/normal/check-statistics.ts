/** Fewer rows than this say too little of a group's spread. */
const LEAST_ROWS = 5;

/** `groups` is "classes" or "components". */
export function statisticNames(feature: string, groups: string): string[] {
  return [
    `${feature}: lowest value`,
    `${feature}: highest value`,
    `${feature}: skewness within ${groups}`,
    `${feature}: kurtosis within ${groups}`,
    `${feature}: smallest sd of the ${groups} over the largest`,
  ];
}

/**
 * In the order of their names. No parameter is fitted to any of these, as one is to a mean or a variance, so
 * they can fail. The last is NaN where there are not two groups to compare.
 */
export function statisticsOf(values: Float64Array, groupOf: Int32Array, groups: number): number[] {
  const [counts, sums, squares] = [0, 1, 2].map(() => new Float64Array(groups));
  let [lowest, highest, second, third, fourth] = [Infinity, -Infinity, 0, 0, 0];
  for (let row = 0; row < values.length; row++) {
    lowest = Math.min(lowest, values[row]);
    highest = Math.max(highest, values[row]);
    counts[groupOf[row]]++;
    sums[groupOf[row]] += values[row];
  }
  const unit = highest - lowest;
  for (let row = 0; row < values.length; row++) {
    const group = groupOf[row];
    const residual = (values[row] - sums[group] / counts[group]) / unit;
    const square = residual * residual;
    squares[group] += square;
    second += square / values.length;
    third += (square * residual) / values.length;
    fourth += (square * square) / values.length;
  }
  const sds = [...counts.keys()]
    .filter((group) => counts[group] >= LEAST_ROWS)
    .map((group) => Math.sqrt(squares[group] / (counts[group] - 1)));
  const evenness = sds.length < 2 ? NaN : Math.min(...sds) / Math.max(...sds);
  return [lowest, highest, third / second ** 1.5, fourth / second ** 2, evenness];
}

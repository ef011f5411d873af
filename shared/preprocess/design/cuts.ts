import { bisectRight, greatest, range, sum } from 'd3-array';
import { addScaled } from '../../numerics/algebra/vectors';
import { sortedPresent } from '../../numerics/statistics/sorted';
import { countGroups } from '../../task/groups';

const CANDIDATES = 50;
/** Of the rows with a value. A smaller band would follow noise. */
const LEAST_SHARE = 0.05;

/** The shortest decimal above `low`, and at most `high`. */
function shortestBetween(low: number, high: number): number {
  const decimals = range(1, 17).map((digits) => Number((low / 2 + high / 2).toPrecision(digits)));
  return decimals.find((value) => value > low && value <= high) ?? high;
}

/** Up to `count` − 1 cuts, in rising order. Each in turn is the one that most raises the likelihood of the classes. */
export function learnCuts(values: Float64Array, labels: Int32Array, count: number): number[] {
  const sorted = sortedPresent(values);
  const ends = range(1, CANDIDATES).map((at) =>
    bisectRight(sorted, sorted[Math.floor((at * sorted.length) / CANDIDATES)]),
  );
  const candidates = [...new Set(ends)]
    .filter((end) => end < sorted.length)
    .map((end) => shortestBetween(sorted[end - 1], sorted[end]));
  // Row b counts the classes in the bins below b, so that a band's counts are the difference of two rows.
  const below = range(candidates.length + 2).map(() => new Float64Array(countGroups(labels)));
  values.forEach((value, at) => {
    if (!Number.isNaN(value)) below[bisectRight(candidates, value) + 1][labels[at]]++;
  });
  for (let bin = 1; bin < below.length; bin++) addScaled(below[bin], 1, below[bin - 1]);
  const logLikelihood = (from: number, to: number): number => {
    const counts = below[to].map((own, k) => own - below[from][k]);
    const rows = sum(counts);
    return rows < LEAST_SHARE * sorted.length
      ? -Infinity
      : sum(counts, (own) => own && own * Math.log(own / rows));
  };
  const edges = [0, candidates.length + 1];
  while (edges.length <= count) {
    const splits = edges.slice(1).flatMap((to, band) =>
      range(edges[band] + 1, to).map((edge) => ({
        edge,
        gain: logLikelihood(edges[band], edge) + logLikelihood(edge, to) - logLikelihood(edges[band], to),
      })),
    );
    const best = greatest(splits, ({ gain }) => gain);
    if (!best || best.gain === -Infinity) break;
    edges.splice(bisectRight(edges, best.edge), 0, best.edge);
  }
  return edges.slice(1, -1).map((edge) => candidates[edge - 1]);
}

const NUMBER_BINS = 255;
const GOLDEN = (Math.sqrt(5) - 1) / 2;
const MOST_GRID_CELLS = 8_192;

/** Midway between values: all of them where there are few, else so that the bins hold equal shares. */
function edgesBetween(sorted: Float64Array): Float64Array {
  const breaks: number[] = [];
  for (let at = 1; at < sorted.length; at++) if (sorted[at] > sorted[at - 1]) breaks.push(at);
  const edges: number[] = [];
  let start = 0;
  breaks.forEach((at, index) => {
    const left = NUMBER_BINS - edges.length;
    if (left === 1 || (breaks.length - index >= left && at - start < (sorted.length - start) / left)) return;
    const middle = sorted[at - 1] / 2 + sorted[at] / 2;
    edges.push(middle < sorted[at] ? middle : sorted[at - 1]);
    start = at;
  });
  return Float64Array.from(edges);
}

/** By steps of the golden ratio, since an even stride could fall in step with a table of repeated measurements. */
function spreadSample(values: Float64Array, size: number): Float64Array {
  const sample = new Float64Array(size);
  for (let at = 0; at < size; at++)
    sample[at] = values[Math.floor((at * GOLDEN - Math.floor(at * GOLDEN)) * values.length)];
  return sample;
}

/** The edges between a number's bins, from about `most` of its values. An edge belongs to the bin below it. */
export function learnEdges(
  values: Float64Array,
  rows: Int32Array,
  most: number,
): { edges: Float64Array; range: [number, number]; gaps: number } {
  const present = new Float64Array(rows.length);
  let [count, low, high] = [0, Infinity, -Infinity];
  for (let at = 0; at < rows.length; at++) {
    const value = values[rows[at]];
    if (value < low) low = value;
    if (value > high) high = value;
    if (!Number.isNaN(value)) present[count++] = value;
  }
  if (count === 0) return { edges: new Float64Array(0), range: [0, 0], gaps: rows.length };
  const sample = count <= most ? present.subarray(0, count) : spreadSample(present.subarray(0, count), most);
  sample.sort();
  // With its extremes, so that a value too rare for the sample can still be split off.
  [sample[0], sample[sample.length - 1]] = [low, high];
  return { edges: edgesBetween(sample), range: [low, high], gaps: rows.length - count };
}

/** Counts the edges below a value. An even grid over them leaves few to search among, and mostly none. */
export class EdgeSearch {
  private readonly low: number;
  private readonly scale: number;
  /** For each cell of the grid, the edges in the cells before it. */
  private readonly before: Int32Array;

  /** The grid is no finer than so many `searches` repay. */
  constructor(
    private readonly edges: Float64Array,
    searches: number,
  ) {
    const cells = Math.min(MOST_GRID_CELLS, 1 + searches);
    this.low = edges.at(0) ?? 0;
    this.scale = (cells - 1) / ((edges.at(-1) ?? 0) - this.low);
    this.before = new Int32Array(cells + 1);
    for (const edge of edges) this.before[this.cellOf(edge) + 1]++;
    for (let cell = 0; cell < cells; cell++) this.before[cell + 1] += this.before[cell];
  }

  edgesBelow(value: number): number {
    const cell = this.cellOf(value);
    let first = this.before[cell];
    for (let end = this.before[cell + 1]; first < end;) {
      const middle = (first + end) >> 1;
      if (this.edges[middle] < value) first = middle + 1;
      else end = middle;
    }
    return first;
  }

  /** Never falls as the value rises, even where the scale is 0 or infinite. */
  private cellOf(value: number): number {
    const position = (value - this.low) * this.scale;
    const last = this.before.length - 2;
    if (position < last) return position > 0 ? position | 0 : 0;
    return value > this.low ? last : 0;
  }
}

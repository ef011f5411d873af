import { hasBit } from '../../numerics/arrays/bit-set';
import { GAP_BIN, type Binned } from '../../preprocess/bins/binning';

/** Trees whose leaves add to the scores, packed one after another. A link is a cut's index, or the complement of a leaf's. */
export interface Ensemble {
  /** For each cut, as in a forest's tree. */
  columns: Int32Array;
  rules: Int32Array;
  gapsRight: Uint8Array;
  sets: Uint8Array;
  /** Each cut's left and right link. */
  links: Int32Array;
  /** What each leaf adds. */
  values: Float64Array;
  /** The link to each tree's root, iteration after iteration. Tree `t` adds to score `t % start.length`. */
  roots: Int32Array;
  treesPerIteration: number;
  /** The scores before any tree: one for each class or, of two classes, the log-odds of the second. */
  start: number[];
}

/** The arrays of an ensemble while it grows. */
export class Trees {
  readonly columns: number[] = [];
  readonly rules: number[] = [];
  readonly gapsRight: number[] = [];
  readonly sets: number[] = [];
  readonly links: number[] = [];
  readonly values: number[] = [];
  readonly roots: number[] = [];
  /** After each iteration, the lengths to cut the arrays back to. */
  private readonly marks = [this.lengths()];

  private lengths(): number[] {
    return [this.columns.length, this.sets.length, this.values.length, this.roots.length];
  }

  endIteration(): void {
    this.marks.push(this.lengths());
  }

  /** The first `iterations`, with every leaf times `share`. */
  pack(iterations: number, share: number, start: number[]): Ensemble {
    const [cuts, bytes, leaves, trees] = this.marks[iterations];
    return {
      columns: Int32Array.from(this.columns.slice(0, cuts)),
      rules: Int32Array.from(this.rules.slice(0, cuts)),
      gapsRight: Uint8Array.from(this.gapsRight.slice(0, cuts)),
      sets: Uint8Array.from(this.sets.slice(0, bytes)),
      links: Int32Array.from(this.links.slice(0, 2 * cuts)),
      values: Float64Array.from(this.values.slice(0, leaves), (value) => share * value),
      roots: Int32Array.from(this.roots.slice(0, trees)),
      treesPerIteration: this.marks[1][3],
      start,
    };
  }
}

/** A block of rows goes through one tree at a time, so that both stay in the cache. */
const BLOCK_ROWS = 1_024;

/** Turns the scores of one row into probabilities. */
export function writeProbabilities(
  scores: Float64Array,
  row: number,
  width: number,
  into: Float64Array,
): void {
  if (width === 1) {
    into[2 * row + 1] = 1 / (1 + Math.exp(-scores[row]));
    into[2 * row] = 1 / (1 + Math.exp(scores[row]));
    return;
  }
  const first = row * width;
  let highest = -Infinity;
  let total = 0;
  for (let k = first; k < first + width; k++) highest = Math.max(highest, scores[k]);
  for (let k = first; k < first + width; k++) total += into[k] = Math.exp(scores[k] - highest);
  for (let k = first; k < first + width; k++) into[k] /= total;
}

export function predictEnsemble(
  ensemble: Ensemble,
  { rows, codes, columns: { length: stride } }: Binned,
  poll: () => void,
): Float64Array {
  const { columns, rules, gapsRight, sets, links, values, roots, start } = ensemble;
  const width = start.length;
  const scores = new Float64Array(rows * width).map((_, at) => start[at % width]);
  const probabilities = new Float64Array(rows * Math.max(2, width));
  for (let first = 0; first < rows; first += BLOCK_ROWS) {
    const end = Math.min(rows, first + BLOCK_ROWS);
    for (let tree = 0; tree < roots.length; tree++) {
      if (tree % 64 === 0) poll();
      for (let row = first, to = first * width + (tree % width); row < end; row++, to += width) {
        let link = roots[tree];
        while (link >= 0) {
          const bin = codes[row * stride + columns[link]];
          const rule = rules[link];
          const right =
            rule < 0 ? hasBit(sets, ~rule, bin) : bin === GAP_BIN ? gapsRight[link] : (rule - bin) >>> 31;
          link = links[2 * link + right];
        }
        scores[to] += values[~link];
      }
    }
    for (let row = first; row < end; row++) writeProbabilities(scores, row, width, probabilities);
  }
  return probabilities;
}

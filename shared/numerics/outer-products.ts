import type { DesignMatrix } from './design-matrix';
import type { Frame } from './frame';

const PRODUCTS_BETWEEN_POLLS = 2 ** 22;

/** A block of rows as a frame reads them, each with a 1 in front for the intercept. */
export class FramedBlock {
  readonly width: number;
  readonly values: Float64Array;
  private readonly starts: Int32Array;
  private readonly factors: Float64Array;
  private readonly products: Float64Array;

  constructor(
    private readonly matrix: DesignMatrix,
    private readonly frame: Frame,
    mostRows: number,
    private readonly poll: () => void,
  ) {
    this.width = matrix.columns + 1;
    this.values = new Float64Array(mostRows * this.width);
    this.starts = new Int32Array(mostRows + 3);
    this.factors = new Float64Array(mostRows + 3);
    this.products = new Float64Array(this.width);
  }

  load(first: number, count: number): void {
    const { columns, values } = this.matrix;
    const { origin, unit } = this.frame;
    const framed = this.values;
    for (let row = 0; row < count; row++) {
      const from = (first + row) * columns;
      const to = row * this.width;
      framed[to] = 1;
      for (let j = 0; j < columns; j++) framed[to + 1 + j] = (values[from + j] - origin[j]) / unit[j];
    }
  }

  /** Adds the sum of weight * x x' over the first `count` rows to the lower triangle of `square`. */
  addOuterProducts(weights: Float64Array, count: number, square: Float64Array): void {
    const { width, values, starts, factors, products } = this;
    let used = 0;
    for (let row = 0; row < count; row++) {
      if (weights[row] === 0) continue;
      starts[used] = row * width;
      factors[used++] = weights[row];
    }
    if (used === 0) return;
    factors.fill(0, used, used + 3);
    const pollEvery = Math.ceil(PRODUCTS_BETWEEN_POLLS / (used * width));
    for (let i = 0; i < width; i++) {
      if (i % pollEvery === 0) this.poll();
      for (let at = 0; at < used; at += 4) {
        const a = starts[at];
        const b = starts[at + 1];
        const c = starts[at + 2];
        const d = starts[at + 3];
        const byA = factors[at] * values[a + i];
        const byB = factors[at + 1] * values[b + i];
        const byC = factors[at + 2] * values[c + i];
        const byD = factors[at + 3] * values[d + i];
        for (let j = 0; j <= i; j++) {
          products[j] +=
            byA * values[a + j] + byB * values[b + j] + (byC * values[c + j] + byD * values[d + j]);
        }
      }
      for (let j = 0; j <= i; j++) {
        square[i * width + j] += products[j];
        products[j] = 0;
      }
    }
  }
}

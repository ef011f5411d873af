import type { CheckStatistic } from '../../mcmc/check';
import { evenlySpread } from '../../numerics/arrays/positions';
import { mean, variance } from '../../numerics/statistics/moments';
import type { Term } from '../../preprocess/design/term';

type Pair = [number, number];

const MOST_PRODUCTS = 200;

function atMost(pairs: Pair[]): Pair[] {
  return evenlySpread(pairs.length, MOST_PRODUCTS).map((at) => pairs[at]);
}

export function squares(terms: Term[]): Pair[] {
  return atMost(terms.flatMap(({ kind }, j): Pair[] => (kind === 'number' ? [[j, j]] : [])));
}

export function interactions(terms: Term[]): Pair[] {
  const chosen = evenlySpread(terms.length, MOST_PRODUCTS);
  const pairs = chosen.flatMap((a, at) => chosen.slice(at + 1).map((b): Pair => [a, b]));
  return atMost(pairs.filter(([a, b]) => terms[a].feature !== terms[b].feature));
}

/**
 * Each class's sums of products of two terms, in the data and in each simulated table. The fit matches the
 * sums of single terms by construction; it matches these only if straight boundaries are right.
 */
export class ProductTally {
  private readonly products: Float64Array;
  private readonly squareSums: Float64Array;
  /** Tables by outcomes by pairs. The data is the table after the simulated ones. */
  private readonly sums: Float64Array;
  private rows = 0;

  constructor(
    private readonly pairs: Pair[],
    private readonly outcomes: number,
    private readonly draws: number,
  ) {
    this.products = new Float64Array(pairs.length);
    this.squareSums = new Float64Array(pairs.length);
    this.sums = new Float64Array((draws + 1) * outcomes * pairs.length);
  }

  addRow(terms: Float64Array, observed: number, simulated: Int32Array): void {
    const { products, sums, draws, outcomes } = this;
    this.rows++;
    this.pairs.forEach(([a, b], i) => {
      products[i] = terms[a] * terms[b];
      this.squareSums[i] += products[i] ** 2;
    });
    for (let table = 0; table <= draws; table++) {
      const start = (table * outcomes + (table < draws ? simulated[table] : observed)) * products.length;
      for (let i = 0; i < products.length; i++) sums[start + i] += products[i];
    }
  }

  /** For each table, the largest |sum − mean| / sd over classes and pairs. It is named after the data's worst pair. */
  statistics(name: (a: number, b: number) => string, poll: () => void): CheckStatistic[] {
    const { pairs, draws, sums } = this;
    if (pairs.length === 0) return [];
    const cells = this.outcomes * pairs.length;
    const largest = new Float64Array(draws + 1);
    const column = new Float64Array(draws + 1);
    let worst = pairs[0];
    for (let cell = 0; cell < cells; cell++) {
      poll();
      for (let table = 0; table <= draws; table++) column[table] = sums[table * cells + cell];
      const center = mean(column);
      // One typical row is added to the spread, so that a sum that hardly ever varies does not dominate.
      const spread = Math.sqrt(variance(column) + this.squareSums[cell % pairs.length] / this.rows) || 1;
      for (let table = 0; table <= draws; table++) {
        const distance = Math.abs(column[table] - center) / spread;
        if (distance <= largest[table]) continue;
        largest[table] = distance;
        if (table === draws) worst = pairs[cell % pairs.length];
      }
    }
    return [
      { name: name(...worst), observed: largest[draws], simulated: largest.subarray(0, draws), misfit: true },
    ];
  }
}

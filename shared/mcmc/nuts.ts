/**
 * The No-U-Turn sampler as Stan runs it (Hoffman and Gelman, 2014; Betancourt, 2017): multinomial sampling
 * along the trajectory, and U-turn checks across each pair of subtrees. The metric is the identity, so the
 * density should be whitened. A transition allocates nothing.
 */

import { dot } from '../numerics/algebra/vectors';
import type { Objective } from '../numerics/optimize/objective';
import type { Random } from '../numerics/random/random';

export const MOST_DOUBLINGS = 10;
/** An error in the energy above this is a divergence. */
const DIVERGENT = 1000;

class Point {
  readonly position: Float64Array;
  readonly gradient: Float64Array;
  logDensity = 0;

  constructor(size: number) {
    this.position = new Float64Array(size);
    this.gradient = new Float64Array(size);
  }

  copy(other: Point): void {
    this.position.set(other.position);
    this.gradient.set(other.gradient);
    this.logDensity = other.logDensity;
  }
}

/** An end of the trajectory. */
interface Edge {
  point: Point;
  momentum: Float64Array;
}

/** A stretch of the trajectory: its momenta at both ends and in sum, and the point that it proposes. */
class Tree {
  first: Float64Array;
  last: Float64Array;
  readonly sum: Float64Array;
  proposal: Point;
  logWeight = 0;

  constructor(size: number) {
    this.first = new Float64Array(size);
    this.last = new Float64Array(size);
    this.sum = new Float64Array(size);
    this.proposal = new Point(size);
  }

  startAt({ point, momentum }: Edge, logWeight: number): void {
    this.first.set(momentum);
    this.last.set(momentum);
    this.sum.set(momentum);
    this.proposal.copy(point);
    this.logWeight = logWeight;
  }

  reverse(): void {
    const { first } = this;
    this.first = this.last;
    this.last = first;
  }

  /** Takes in the tree that follows, which is spent. False where the two together make a U-turn. */
  extend(next: Tree, favourNext: boolean, uniform: number): boolean {
    const gap = next.logWeight - this.logWeight;
    const logWeight = Math.max(this.logWeight, next.logWeight) + Math.log1p(Math.exp(-Math.abs(gap)));
    if (uniform < Math.exp(favourNext ? gap : next.logWeight - logWeight)) {
      const { proposal } = this;
      this.proposal = next.proposal;
      next.proposal = proposal;
    }
    this.logWeight = logWeight;

    const { first, last, sum } = this;
    const onward =
      advances(first, next.last, sum, next.sum) &&
      advances(first, next.first, sum, next.first) &&
      advances(last, next.last, last, next.sum);
    for (let i = 0; i < sum.length; i++) sum[i] += next.sum[i];
    this.last = next.last;
    next.last = last;
    return onward;
  }
}

/** Whether the momenta at both ends point along a + b. */
function advances(start: Float64Array, end: Float64Array, a: Float64Array, b: Float64Array): boolean {
  let atStart = 0;
  let atEnd = 0;
  for (let i = 0; i < a.length; i++) {
    atStart += start[i] * (a[i] + b[i]);
    atEnd += end[i] * (a[i] + b[i]);
  }
  return atStart > 0 && atEnd > 0;
}

export class Nuts {
  /** Whether the last transition met a divergence. */
  divergent = false;
  /** Whether the last transition was cut short by its limit on doublings. */
  cutShort = false;
  /** The leapfrog steps of the last transition. */
  leapfrogs = 0;

  private readonly whole: Tree;
  /** One for each depth. */
  private readonly subtrees: Tree[];
  /** Backward, then forward. */
  private readonly edges: Edge[];
  private startEnergy = 0;
  private acceptanceSum = 0;

  constructor(
    private readonly density: Objective,
    size: number,
    private readonly random: Random,
  ) {
    this.whole = new Tree(size);
    this.subtrees = Array.from({ length: MOST_DOUBLINGS }, () => new Tree(size));
    this.edges = [0, 1].map(() => ({ point: new Point(size), momentum: new Float64Array(size) }));
  }

  /** Where the chain is; valid until the next transition. */
  get current(): Readonly<Point> {
    return this.whole.proposal;
  }

  moveTo(position: Float64Array): void {
    const point = this.whole.proposal;
    point.position.set(position);
    point.logDensity = this.density(point.position, point.gradient);
  }

  /** Moves the chain once, and returns the trajectory's mean acceptance probability. */
  transition(stepSize: number, doublings = MOST_DOUBLINGS): number {
    const { whole, edges, random } = this;
    const { momentum } = edges[0];
    for (let i = 0; i < momentum.length; i++) momentum[i] = random.normal();
    edges[1].momentum.set(momentum);
    edges[0].point.copy(whole.proposal);
    edges[1].point.copy(whole.proposal);
    whole.startAt(edges[0], 0);
    this.startEnergy = energy(edges[0]);
    this.leapfrogs = 0;
    this.acceptanceSum = 0;
    this.divergent = false;

    let onward = true;
    for (let depth = 0, facing = 1; onward && depth < doublings; depth++) {
      const side = random.uniform() < 0.5 ? 0 : 1;
      if (side !== facing) whole.reverse();
      facing = side;
      const next = this.subtrees[depth];
      onward =
        this.grow(next, depth, edges[side], side === 1 ? stepSize : -stepSize) &&
        whole.extend(next, true, random.uniform());
    }
    this.cutShort = onward;
    return this.acceptanceSum / this.leapfrogs;
  }

  /** Builds `tree` from 2^depth steps. False where it diverges or turns, and must be thrown away. */
  private grow(tree: Tree, depth: number, edge: Edge, stepSize: number): boolean {
    if (depth > 0) {
      const next = this.subtrees[depth - 1];
      return (
        this.grow(tree, depth - 1, edge, stepSize) &&
        this.grow(next, depth - 1, edge, stepSize) &&
        tree.extend(next, false, this.random.uniform())
      );
    }
    this.leapfrog(edge, stepSize);
    this.leapfrogs++;
    const logWeight = this.startEnergy - energy(edge);
    // Written so that NaN diverges too.
    this.divergent = !(logWeight > -DIVERGENT);
    if (this.divergent) return false;
    this.acceptanceSum += logWeight > 0 ? 1 : Math.exp(logWeight);
    tree.startAt(edge, logWeight);
    return true;
  }

  private leapfrog({ point, momentum }: Edge, stepSize: number): void {
    const { position, gradient } = point;
    for (let i = 0; i < position.length; i++) {
      momentum[i] += (stepSize / 2) * gradient[i];
      position[i] += stepSize * momentum[i];
    }
    point.logDensity = this.density(position, gradient);
    for (let i = 0; i < position.length; i++) momentum[i] += (stepSize / 2) * gradient[i];
  }
}

function energy({ point, momentum }: Edge): number {
  return dot(momentum, momentum) / 2 - point.logDensity;
}

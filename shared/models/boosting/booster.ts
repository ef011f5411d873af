import { positionsWhere } from '../../numerics/arrays/positions';
import type { Random } from '../../numerics/random/random';
import type { Binned } from '../../preprocess/bins/binning';
import { countCodes } from '../../table/classes';
import type { Labels, TrainingData } from '../model';
import { writeProbabilities } from './ensemble';
import { Grower } from './grower';

/** The shares of the rows and of the features that each tree is grown on. */
export type Sampling = { rowShare: number; featureShare: number };

/** A tree needs some choice of features to find how they act together. */
const FEWEST_FEATURES = 3;
/** Keeps a row that is all but certain from leaving a leaf without weight. */
const LEAST_HESSIAN = 1e-12;

/** The scores at which every row has the classes' shares, none of which is 0. */
export function startingScores({ labels, classes }: Labels): number[] {
  const logs = countCodes(labels, classes.length).map((count) => Math.log(count || 0.5));
  return classes.length === 2 ? [logs[1] - logs[0]] : logs;
}

/** One run of boosting on the `training` rows, which also follows the scores of the `held` ones. */
export class Booster {
  private readonly scores: Float64Array;
  private readonly probabilities: Float64Array;
  private readonly gradients: Float64Array;
  private readonly dealt: Int32Array;
  private readonly order: Int32Array;
  private readonly features: Int32Array;
  private readonly width: number;
  /** The state of a xorshift generator. A row is sampled in every iteration, for which `Random` is too slow. */
  private bits: number;

  constructor(
    private readonly data: TrainingData<Binned>,
    private readonly training: Int32Array,
    private readonly held: Int32Array,
    private readonly grower: Grower,
    private readonly sampling: Sampling,
    random: Random,
  ) {
    const start = startingScores(data);
    this.width = start.length;
    this.scores = new Float64Array(data.rows * this.width).map((_, at) => start[at % this.width]);
    this.probabilities = new Float64Array(data.rows * data.classes.length);
    this.gradients = new Float64Array(2 * data.rows);
    this.dealt = new Int32Array(training.length + held.length);
    this.order = new Int32Array(this.dealt.length);
    this.features = positionsWhere(data.columns.length, () => true);
    this.bits = 1 + Math.floor(random.uniform() * 2 ** 30);
  }

  /** Adds one tree for each score. */
  advance(): void {
    const { data, scores, probabilities, gradients, dealt, order, width } = this;
    const classes = data.classes.length;
    const sampled = this.sampleRows();
    if (width > 1)
      for (let at = 0; at < sampled; at++) writeProbabilities(scores, dealt[at], width, probabilities);
    // A softmax has one score too many, which Friedman's factor allows for.
    const factor = width > 1 ? classes / (classes - 1) : 1;
    for (let own = 0; own < width; own++) {
      const label = width > 1 ? own : 1;
      for (let at = 0; at < sampled; at++) {
        const row = dealt[at];
        const p = width > 1 ? probabilities[row * classes + own] : 1 / (1 + Math.exp(-scores[row]));
        gradients[2 * row] = p - +(data.labels[row] === label);
        gradients[2 * row + 1] = factor * p * (1 - p) + LEAST_HESSIAN;
      }
      order.set(dealt);
      this.grower.grow({ order, sampled, gradients, scores, width, own }, this.sampleFeatures());
    }
  }

  /** The summed log-loss of the held rows, or of the training rows. */
  loss(which: 'held' | 'training'): number {
    const { data, scores, probabilities, width } = this;
    let total = 0;
    for (const row of this[which]) {
      writeProbabilities(scores, row, width, probabilities);
      total -= Math.log(probabilities[row * data.classes.length + data.labels[row]] + Number.MIN_VALUE);
    }
    return total;
  }

  /** Uniform on [0, 1). */
  private next(): number {
    let bits = this.bits;
    bits ^= bits << 13;
    bits ^= bits >>> 17;
    this.bits = bits ^= bits << 5;
    return (bits >>> 0) / 2 ** 32;
  }

  /** Deals the sampled rows first, and answers how many they are. */
  private sampleRows(): number {
    const { training, held, dealt, sampling } = this;
    let sampled = 0;
    let others = training.length;
    for (let at = 0; at < training.length; at++) {
      if (sampling.rowShare === 1 || this.next() < sampling.rowShare) dealt[sampled++] = training[at];
      else dealt[--others] = training[at];
    }
    dealt.set(held, training.length);
    return sampled;
  }

  private sampleFeatures(): Int32Array {
    const { features } = this;
    const count = Math.min(
      features.length,
      Math.max(FEWEST_FEATURES, Math.round(this.sampling.featureShare * features.length)),
    );
    for (let at = 0; at < count && count < features.length; at++) {
      const other = at + Math.floor(this.next() * (features.length - at));
      const drawn = features[other];
      features[other] = features[at];
      features[at] = drawn;
    }
    return features.subarray(0, count);
  }
}

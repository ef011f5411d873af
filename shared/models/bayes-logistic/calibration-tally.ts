import { bisectRight } from 'd3-array';
import { centralRange, type CheckStatistic } from '../../mcmc/check';
import { mean } from '../../numerics/statistics/moments';
import type { CalibrationCheck } from '../parts';

/** Between the bins of probability; finer at the ends, where a good classifier puts most rows. */
const CUTS = [0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.99];
const BINS = CUTS.length + 1;

/** For each draw and each bin of that draw's probabilities: the observed, simulated and expected counts of the class. */
export class CalibrationTally {
  private readonly cases: Float64Array;
  private readonly expected: Float64Array;
  private readonly variances: Float64Array;
  private readonly observed: Float64Array;
  private readonly simulated: Float64Array;

  constructor(private readonly draws: number) {
    const table = (): Float64Array => new Float64Array(draws * BINS);
    this.cases = table();
    this.expected = table();
    this.variances = table();
    this.observed = table();
    this.simulated = table();
  }

  add(draw: number, probability: number, observed: boolean, simulated: boolean): void {
    const at = draw * BINS + bisectRight(CUTS, probability);
    this.cases[at]++;
    this.expected[at] += probability;
    this.variances[at] += probability * (1 - probability);
    this.observed[at] += Number(observed);
    this.simulated[at] += Number(simulated);
  }

  /** Hosmer and Lemeshow's Σ (count − expected)² / (variance + 1); the 1 keeps a nearly empty bin from dominating. */
  statistic(): CheckStatistic {
    const gaps = (counts: Float64Array): Float64Array => {
      const sums = new Float64Array(this.draws);
      counts.forEach((count, at) => {
        sums[Math.floor(at / BINS)] += (count - this.expected[at]) ** 2 / (this.variances[at] + 1);
      });
      return sums;
    };
    return {
      name: 'Calibration gap',
      observed: gaps(this.observed),
      simulated: gaps(this.simulated),
      misfit: true,
    };
  }

  /** The bins that hold rows under at least half of the draws. */
  bins(): CalibrationCheck['bins'] {
    const bins = Array.from({ length: BINS }, (_, bin) => {
      const filled = Array.from({ length: this.draws }, (_, draw) => draw * BINS + bin).filter(
        (at) => this.cases[at] > 0,
      );
      const shares = (counts: Float64Array): number[] => filled.map((at) => counts[at] / this.cases[at]);
      return {
        predicted: shares(this.expected),
        observed: shares(this.observed),
        simulated: shares(this.simulated),
      };
    }).filter(({ predicted }) => predicted.length >= this.draws / 2);
    return bins.map(({ predicted, observed, simulated }) => ({
      predicted: mean(predicted),
      observed: mean(observed),
      simulated: centralRange(simulated),
    }));
  }
}

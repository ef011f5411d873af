import { bisectRight } from 'd3-array';
import type { Figure } from '../../present/figures/figure';
import { mean } from '../../numerics/statistics/moments';
import { centralRange, type CheckStatistic } from '../../mcmc/check';

/** Between the bins of probability; finer at the ends, where a good classifier puts most rows. */
const CUTS = [0.01, 0.05, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.95, 0.99];
const BINS = CUTS.length + 1;

/** For each draw and each bin of that draw's probabilities: how often the class was the row's, and should be. */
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

  /** Hosmer and Lemeshow's sum of squared gaps. The added 1 keeps a nearly empty bin from ruling it. */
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

  figure(subject: string): Figure {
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
    const x = bins.map(({ predicted }) => mean(predicted));
    return {
      title: 'Observed and simulated classes',
      caption:
        'Rows are grouped by their predicted probability; where the model fits, the observed shares lie within the simulated ranges.',
      x: { title: `Predicted probability of ${subject}`, min: 0, max: 1 },
      y: { title: 'Share of rows in that class', min: 0, max: 1 },
      series: [
        {
          name: 'Simulated (95%)',
          kind: 'ranges',
          ink: 'muted',
          x: x.flatMap((value) => [value, value]),
          y: bins.flatMap(({ simulated }) => centralRange(simulated)),
        },
        { name: 'Observed', kind: 'points', ink: 'accent', x, y: bins.map(({ observed }) => mean(observed)) },
      ],
    };
  }
}

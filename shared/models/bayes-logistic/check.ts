/**
 * The posterior predictive check: each draw simulates a class for each row. The data and a simulated table
 * are both measured against that draw's probabilities, so that under a true model they are alike.
 */

import { formatCount } from '../../core/format';
import { checkStatistics, type CheckStatistic } from '../../mcmc/check';
import { sampleRows } from '../../numerics/random/draw-positions';
import { drawIndex } from '../../numerics/random/random';
import { softmaxRows } from '../../wasm/passes/softmax';
import { isBinary, type OutcomeRows } from '../linear/linear-model';
import type { FitContext, TrainingData } from '../model';
import type { PredictiveCheck } from '../parts';
import { CalibrationTally } from './calibration-tally';
import { interactions, ProductTally, squares } from './product-tally';
import type { RowScores } from './row-scores';

const CHECKED_ROWS = 2000;

/** For each draw: the rows that are not of their likeliest class, and the lowest probability of a row's class. */
class MissTally {
  readonly misses: Float64Array;
  readonly lowest: Float64Array;

  constructor(draws: number) {
    this.misses = new Float64Array(draws);
    this.lowest = new Float64Array(draws).fill(1);
  }

  add(draw: number, probability: number, highest: number): void {
    if (probability < highest) this.misses[draw]++;
    if (probability < this.lowest[draw]) this.lowest[draw] = probability;
  }
}

export function predictiveCheck(
  scorer: RowScores,
  rows: OutcomeRows,
  { terms, classes }: TrainingData,
  { random, poll }: FitContext,
): PredictiveCheck {
  const { outcomes, vectors, labels } = rows;
  const tables = scorer.draws;
  const calibration = new CalibrationTally(tables);
  const [observed, simulated] = [new MissTally(tables), new MissTally(tables)];
  const [bends, crossings] = [squares, interactions].map(
    (pairs) => new ProductTally(pairs(terms), outcomes, tables),
  );
  const drawn = new Int32Array(tables);
  const sample = sampleRows(labels.length, CHECKED_ROWS, random);

  for (const row of sample) {
    poll();
    const probabilities = scorer.of(row);
    softmaxRows(probabilities, tables, outcomes);
    for (let draw = 0; draw < tables; draw++) {
      const start = draw * outcomes;
      const outcome = drawIndex(probabilities, start, outcomes, random.uniform());
      drawn[draw] = outcome;
      let highest = 0;
      for (let k = 0; k < outcomes; k++) highest = Math.max(highest, probabilities[start + k]);
      for (let k = 0; k < vectors; k++)
        calibration.add(draw, probabilities[start + k], k === labels[row], k === outcome);
      observed.add(draw, probabilities[start + labels[row]], highest);
      simulated.add(draw, probabilities[start + outcome], highest);
    }
    bends.addRow(scorer.terms, labels[row], drawn);
    crossings.addRow(scorer.terms, labels[row], drawn);
  }

  const among = sample.length < labels.length ? ` (of a sample of ${formatCount(sample.length)})` : '';
  const statistics: CheckStatistic[] = [
    {
      name: `Rows misclassified${among}`,
      observed: observed.misses,
      simulated: simulated.misses,
      misfit: true,
    },
    { name: 'Lowest probability of a row’s class', observed: observed.lowest, simulated: simulated.lowest },
    calibration.statistic(),
    ...bends.statistics((a) => `Strongest curve (${terms[a].name})`, poll),
    ...crossings.statistics((a, b) => `Strongest interaction (${terms[a].name} × ${terms[b].name})`, poll),
  ];
  return {
    statistics: checkStatistics(statistics),
    calibration: { class: isBinary(rows) ? classes[rows.outcomeClasses[0]] : null, bins: calibration.bins() },
    densities: [],
  };
}

import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { explainRows, rowsToExplain } from '@shared/explain/contributions/rows';
import { findModel } from '@shared/models/registry';
import { wholeList } from '@shared/predict/list';
import { predictTable } from '@shared/predict/predict';
import { wordReasons } from '@shared/present/reasons';
import { tableOf } from '../support';
import { ignore, train } from './support';

/** Two in three rows are of the north, where half say yes. In the south one in ten does. Only `age` has gaps. */
const rows = range(600);
const training = tableOf({
  region: rows.map((row) => (row % 3 === 0 ? 'south' : 'north')),
  size: rows.map((row) => row % 7),
  age: rows.map((row) => (row % 11 === 0 ? null : row % 13)),
  answer: rows.map((row) => (row % (row % 3 === 0 ? 10 : 2) === 0 ? 'yes' : 'no')),
});
const fresh = tableOf({
  region: [null, 'north', 'south'],
  size: [null, null, null],
  age: [null, null, null],
});

test.each(['logistic', 'tree', 'forest', 'boosting'])(
  'a gap that no training row had goes with most rows, is told apart, and is never a reason: %s',
  async (id) => {
    const task = { target: 'answer', classes: ['no', 'yes'], features: ['region', 'size', 'age'] };
    const { predictor } = await train(training, task, { kind: findModel(id) });
    const predictions = predictTable(predictor, fresh, ignore);
    const [gap, north, south] = [1, 3, 5].map((at) => predictions.probabilities[at]);
    expect(Math.abs(gap - north)).toBeLessThan(Math.abs(north - south) / 10);
    expect(predictions.warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(
        /^All 3 rows have a gap where no training row had one, in “region” \(1\) and “size” \(3\)\..*do not hold/,
      ),
      expect.stringMatching(/in “age” \(3\)\. Such a cell is treated as gaps in the training rows were/),
    ]);

    const { fit } = predictor;
    const reference = { columns: training.columns.slice(0, 3), index: Int32Array.from(range(60)) };
    const source = rowsToExplain(wholeList(fit, fresh, predictions), Int32Array.of(0, 1), {
      fits: [fit],
      reference,
      lineage: [],
    });
    const reasons = Array.from(explainRows(source, ignore), (row) => wordReasons(source, row, 3));
    expect(reasons[0].join()).not.toMatch(/region|size/);
    expect(reasons[1]).toContain('region is north');
  },
);

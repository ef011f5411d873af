import { expect, test } from 'vitest';
import { bayesLogistic } from '@shared/models/bayes-logistic';
import { lda } from '@shared/models/lda';
import { SINGLE_MODELS } from '@shared/models/registry';
import { describeFlags, predictRow, predictTable } from '@shared/predict/predict';
import { cellText } from '@shared/table/table';
import { ignore, loadExample, tableOf } from '../support';
import { train } from './support';

const SHORT = { chains: 2, warmup: 100, draws: 200 };
const plants = tableOf({
  size: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  town: ['New York', 'Bath', 'Bath', 'York', 'Bath', 'New York', 'York', 'Bath', 'York'],
  y: ['a', 'a', 'b', 'a', 'b', 'a', 'b', 'b', 'b'],
});
const trainPlants = (more = {}, changes = {}) => train(plants, { target: 'y', ...changes }, more);

test.each(SINGLE_MODELS)(
  '$id gives its training rows the probabilities that it was scored by',
  async (kind) => {
    const table = await loadExample('penguins');
    const { predictor, result } = await train(
      table,
      { target: 'species' },
      { kind, settings: kind.predictDraw ? SHORT : {} },
    );
    const shuffled = { ...table, columns: table.columns.toReversed() };
    expect(predictTable(predictor, shuffled, ignore).probabilities).toEqual(result.scored.probabilities);

    const cells = predictor.inputs.map(({ name }) =>
      cellText(
        table.columns.find((column) => column.name === name),
        0,
      ),
    );
    predictRow(predictor, cells).probabilities.forEach((probability, k) =>
      expect(probability).toBeCloseTo(result.scored.probabilities[k], 10),
    );
    const extreme = predictor.inputs.map(({ kind, typical }) => (kind === 'number' ? '-1e308' : typical));
    const { probabilities, intervals } = predictRow(predictor, extreme);
    expect(probabilities.reduce((sum, probability) => sum + probability)).toBeCloseTo(1, 6);
    expect((intervals ?? []).flat().every(Number.isFinite)).toBe(true);
  },
);

test('a table of several blocks is predicted as its rows are alone', async () => {
  const digits = await loadExample('digits');
  const { predictor, result } = await train(digits, {}, { kind: lda });
  const rows = 100 * digits.rows + 1;
  const columns = digits.columns.map((column) => ({
    ...column,
    values: new Float64Array(rows).map((_, row) => column.values[row % digits.rows]),
  }));
  const { probabilities } = predictTable(predictor, { ...digits, rows, columns }, ignore);
  const expected = result.scored.probabilities;
  expect(probabilities.every((value, at) => Math.abs(value - expected[at % expected.length]) < 1e-12)).toBe(
    true,
  );
});

test('columns and levels match in other letter case and spacing', async () => {
  const { predictor, result } = await trainPlants();
  const found = predictTable(predictor, tableOf({ TOWN: ['new  york', 'BATH'], Size: [1, 2] }), ignore);
  expect([...found.probabilities]).toEqual([...result.scored.probabilities.subarray(0, 4)]);
  expect(found.warnings).toEqual([]);
});

test('a missing column, or one of another kind, is named', async () => {
  const { predictor } = await trainPlants();
  expect(() => predictTable(predictor, tableOf({ size: [1] }), ignore)).toThrow('lacks the column “town”');
  expect(() => predictTable(predictor, tableOf({ size: ['big'], town: ['Bath'] }), ignore)).toThrow(
    '“size” holds labels',
  );
});

test('unseen levels, gaps and far values are counted, and flagged on their rows', async () => {
  const { predictor } = await trainPlants();
  const table = tableOf({ size: [13, 14, null, 2, 2], town: ['Bath', 'Hull', 'Bath', null, 'Hull'] });
  const { flags, warnings } = predictTable(predictor, table, ignore);
  expect([...flags].map(describeFlags)).toEqual([
    '',
    'unseen level, far outside the training range',
    'missing cell',
    'missing cell',
    'unseen level',
  ]);
  expect(warnings.map(({ message }) => message.split('. ')[0])).toEqual([
    '2 rows have a gap where no training row had one, in “size” (1) and “town” (1)',
    '2 rows have a level that no training row had, in “town” (“Hull”)',
    '1 row has a value far outside the training range, in “size” (1)',
  ]);
});

test('steps are replayed on the file’s own columns, and a filter drops no new row', async () => {
  const steps = [
    { do: 'filter', column: 'size', test: '<', value: '9' },
    { do: 'log', column: 'size', plusOne: false },
    { do: 'merge', column: 'town', levels: ['York', 'New York'], into: 'Yorks', rest: null },
  ];
  const { predictor, result } = await trainPlants({ steps });
  expect(predictor.inputs).toEqual([
    { name: 'size', kind: 'number', typical: '5', range: ['1', '9'] },
    { name: 'town', kind: 'category', typical: 'Bath', levels: ['Bath', 'New York', 'York'] },
  ]);
  const found = predictTable(
    predictor,
    tableOf({ size: [1, 9, -1], town: ['NEW YORK', 'York', 'Bath'] }),
    ignore,
  );
  expect(found.probabilities[0]).toBe(result.scored.probabilities[0]);
  expect([...found.flags].map(describeFlags)).toEqual(['', '', 'missing cell']);
});

test('the cut-off and the threshold apply', async () => {
  const { predictor } = await trainPlants({}, { positive: 'b' });
  const counts = (rule) => predictTable({ ...predictor, rule }, plants, ignore).counts;
  expect(counts({ cutoff: 0, threshold: null })).toEqual([0, 9]);
  expect(counts({ cutoff: 0.5, threshold: 1 })).toEqual([0, 0, 9]);
});

test('a typed row says what it could not read, and what stood in', async () => {
  const { predictor } = await trainPlants();
  expect(predictRow(predictor, ['five', 'Hull'])).toMatchObject({
    probabilities: predictRow(predictor, ['5', 'Bath']).probabilities,
    intervals: null,
    faults: ['“five” is not a number.', null],
    remarks: [
      'No training row lacked “size”, so its gap counts as the training median, 5.000.',
      'No training row had “Hull” in “town”, so it counts as “Bath”.',
    ],
  });
  expect(predictRow(predictor, ['2,5', 'York'])).toEqual(predictRow(predictor, ['2.5', 'York']));
  expect(predictRow(predictor, ['1,234', 'York']).faults[0]).toContain('1.234 or 1234');
});

test('a sampled model’s intervals hold its probabilities', async () => {
  const { predictor } = await trainPlants({ kind: bayesLogistic, settings: SHORT });
  const { probabilities, intervals } = predictRow(predictor, ['4', 'York']);
  intervals.forEach(([low, high], k) => {
    expect(low).toBeLessThan(probabilities[k] - 0.05);
    expect(high).toBeGreaterThan(probabilities[k] + 0.05);
  });
});

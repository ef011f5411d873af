import { mean, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { createExplainer, sampleReference } from '@shared/explain/contributions/explainer';
import { logOddsAt, valuesOfRow } from '@shared/explain/contributions/log-odds';
import { copyRows } from '@shared/explain/sample';
import { findModel, SINGLE_MODELS } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { predict } from '@shared/pipeline/pipeline';
import { applySteps } from '@shared/prepare/apply';
import { selectDataset } from '@shared/task/dataset';
import { open } from '../project/support';
import { expectNear, expectWithin, fitTask, ignore, taskOfCells, times } from '../support';

const ROWS = Int32Array.of(0, 1, 2, 7);

function simulate(classes, gaps = false) {
  const random = createRandom([3]);
  const [a, noise] = times(2, () => times(300, () => random.normal()));
  const b = a.map((value) => 5 + value / 2 + random.normal());
  const k = a.map((_, row) => 'pqr'[row % 3]);
  const y = a.map((value, row) => {
    const score = value + (k[row] === 'p' ? value : 0) - (b[row] - 5) + noise[row];
    return score > 0.6 ? 'high' : classes > 2 && score > -0.6 ? 'middle' : 'low';
  });
  const gappy = (cells) => cells.map((cell, row) => (gaps && row % 7 === 0 ? null : cell));
  const town = a.map((_, row) => `town ${row % 60}`);
  return { a: gappy(a), b: gappy(b), k, ...(gaps && { town }), y };
}

async function fitted(cells, id, own) {
  const { table, task } = taskOfCells(cells);
  const { fit } = await fitTask(table, task, findModel(id), {}, own);
  return { fit, dataset: selectDataset(table, task) };
}

/** The parts sum to the log-odds, and are the same for a row alone. */
function checkSums({ fit, dataset }) {
  const explain = createExplainer(fit, sampleReference(dataset), ignore);
  const rows = { columns: dataset.features, index: ROWS };
  const explained = ROWS.map((row) => row % fit.classes.length);
  const [found, probabilities] = [explain(rows, explained), predict(fit, rows, ignore)];
  explained.forEach((own, at) =>
    expectNear(
      found.base[at] + sum(valuesOfRow(found, at)),
      logOddsAt(probabilities, fit.classes.length, at, own),
      1e-9,
    ),
  );
  expect(explain({ ...rows, index: ROWS.slice(3) }, explained.slice(3)).values).toEqual(
    valuesOfRow(found, 3),
  );
}

/** Shapley's own formula, over every set of three features. */
function bruteForce(fit, { columns, index }, row) {
  const worth = times(8, (set) => {
    const mixed = columns.map(
      (column, j) => copyRows([column], set & (1 << j) ? index.map(() => row) : index).columns[0],
    );
    const probabilities = predict(fit, { columns: mixed, index }, ignore);
    return mean(index, (at) => logOddsAt(probabilities, 2, at, 0));
  });
  const weight = (set) => ([1, 2, 4].includes(set) ? 1 / 6 : 1 / 3);
  return times(3, (j) =>
    sum(worth, (own, set) => (set & (1 << j) ? 0 : weight(set) * (worth[set | (1 << j)] - own))),
  );
}

describe.each([2, 3])(
  'with %i classes, gaps and many levels, contributions sum to the log-odds',
  (classes) => {
    test.each(SINGLE_MODELS.filter((kind) => !kind.predictDraw).map(({ id }) => id))('%s', async (id) =>
      checkSums(await fitted(simulate(classes, true), id)),
    );

    test('blend', async () => {
      const parts = [];
      for (const id of ['logistic', 'forest', 'kernel']) parts.push(await fitted(simulate(classes), id));
      const members = parts.map(({ fit }, at) => ({ ...fit, weight: [0.5, 0.3, 0.2][at] }));
      checkSums({ ...parts[0], fit: { ...parts[0].fit, kind: 'blend', parameters: { members } } });
    });
  },
);

test('every model of a project that 0.2.0 saved has contributions, the sampled ones too', async () => {
  const { work, table, results } = await open('test/fixtures/format-1-prepared.sepal');
  const dataset = selectDataset(applySteps(table, work.steps, ignore), work.task);
  expect(results).toHaveLength(8);
  for (const { result } of results) checkSums({ fit: result.fit, dataset });
});

const TERMS = [
  { kind: 'interaction', features: ['a', 'k'] },
  { kind: 'interaction', features: ['a', 'b'] },
  { kind: 'spline', feature: 'b', df: 3 },
];

test.each([
  ['logistic', { terms: TERMS }, 1e-9],
  ['lda', {}, 1e-9],
  ['additive', {}, 1e-9],
  // An estimate, of contributions that run to several units.
  ['kernel', {}, 0.15],
])('%s agrees with brute force', async (id, own, tolerance) => {
  const { fit, dataset } = await fitted(simulate(2), id, own);
  const reference = sampleReference(dataset);
  const found = createExplainer(fit, reference, ignore)({ ...reference, index: ROWS }, new Int32Array(4));
  ROWS.forEach((row, at) => expectWithin(valuesOfRow(found, at), bruteForce(fit, reference, row), tolerance));
});

import { sampleReference } from '../../explain/contributions/explainer';
import { predictBlankRows, rowsWithoutTarget, scoredOwnRows } from '../../predict/own-rows';
import { pooledQuery, query } from '../query';
import { text } from '../schemas/common';
export const referenceRows = pooledQuery({
  args: {},
  depends: ['task'],
  pool: 'quick',
  input: ({ dataset }) => dataset,
  run: sampleReference,
});

export const blankCount = query({
  args: {},
  depends: ['table', 'task'],
  run: ({ table, work }) => rowsWithoutTarget(table.prepared, work.task.target).length,
});

export const blankPredictions = pooledQuery({
  args: { model: text },
  depends: ['result', 'decision'],
  input: ({ table, work, dataset, fitted: { result, rule } }) => ({
    predictor: { fit: result.fit, rule },
    columns: dataset.features,
    rows: rowsWithoutTarget(table.prepared, work.task.target),
  }),
  run: ({ predictor, columns, rows }, host) => predictBlankRows(predictor, columns, rows, host.poll),
});

export const scoredPredictions = pooledQuery({
  args: { model: text },
  depends: ['result', 'decision'],
  pool: 'quick',
  input: ({
    dataset,
    fitted: {
      result: { scored, scoredRows, unseen },
      rule,
    },
  }) => ({
    result: { scored, scoredRows, unseen },
    rule,
    columns: dataset.features,
  }),
  run: ({ result, rule, columns }) => scoredOwnRows(result, rule, columns),
});

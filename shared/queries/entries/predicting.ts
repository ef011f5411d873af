import { attempt } from '../../core/problem';
import { ownFeatures } from '../../core/work/term';
import { inputFields as findInputFields } from '../../predict/inputs';
import { predictRow } from '../../predict/predict-row';
import type { Predictor } from '../../predict/predictor';
import { viewPredictions } from '../../present/predictions';
import { pooledQuery, query } from '../query';
import { index, text, texts } from '../schemas/common';
import { newRowsSchema } from '../schemas/engine';
import { bestModel } from './comparing';

/** The user's choice, with or without a result, and else the best. A chosen model never gives way to another. */
export const predictingModel = query({
  args: {},
  depends: ['results', 'work'],
  run: async ({ work, ask }) => ({
    id: work.models.find(({ id }) => id === work.predictor)?.id ?? (await ask(bestModel, {})),
  }),
});

export const inputFields = pooledQuery({
  args: { features: texts },
  depends: ['table'],
  pool: 'quick',
  input: ({ table, work }, { features }) => ({ table: table.asRead, steps: work.steps, features }),
  run: ({ table, steps, features }, host) => findInputFields(table, steps, features, host.poll),
});

/** New rows are decided by the final fit's cut-off alone, and never by a fold's. */
export const predictor = query({
  args: { model: text },
  depends: ['result', 'decision'],
  run: async ({ fitted: { model, result, rule }, work, ask }): Promise<Predictor> => ({
    fit: result.fit,
    rule: { cutoff: rule.cutoff, threshold: rule.threshold },
    steps: work.steps,
    inputs: (await ask(inputFields, { features: ownFeatures(work.task.features, model) })) ?? [],
  }),
});

export const rowPrediction = query({
  args: { model: text, cells: texts },
  depends: ['result', 'decision'],
  async run({ ask }, { model, cells }) {
    const found = await ask(predictor, { model });
    return found && predictRow(found, cells);
  },
});

export const filePredictions = query({
  args: { model: text, rows: newRowsSchema, start: index },
  depends: ['result', 'decision'],
  run: ({ fitted, work, predictFile }, { rows, start }) =>
    attempt(async () => viewPredictions(await predictFile(fitted, rows), work.task.classes, start)),
});

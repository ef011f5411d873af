import { ownFeatures } from '../../core/work/term';
import { inputFields as findInputFields, joinedInputFields } from '../../predict/inputs';
import { predictRow } from '../../predict/predict-row';
import type { Predictor } from '../../predict/predictor';
import { wholeTable } from '../lists';
import { pooledQuery, query, type Context } from '../query';
import { text, texts } from '../schemas/common';
import { bestModel } from './comparing';

/** The user's choice, with or without a result, and else the best. A chosen model never gives way to another. */
export const predictingModel = query({
  args: {},
  depends: ['results', 'work'],
  run: async ({ work, ask }) => ({
    id: work.models.find(({ id }) => id === work.predictor)?.id ?? (await ask(bestModel, {})),
  }),
});

/** The table has the rows of every appended file. */
async function inputsOrder(context: Context, { features }: { features: string[] }) {
  return { table: await wholeTable(context), steps: context.work.steps, features };
}

export const inputFields = pooledQuery({
  args: { features: texts },
  depends: ['table'],
  pool: 'quick',
  input: inputsOrder,
  run: ({ table, steps, features }, host) => findInputFields(table, steps, features, host.poll),
});

export const joinedInputs = pooledQuery({
  args: { features: texts },
  depends: ['table'],
  pool: 'quick',
  input: async (context, args) =>
    context.work.steps.some((step) => step.do === 'join')
      ? { ...(await inputsOrder(context, args)), further: context.table.further }
      : null,
  run: ({ table, steps, features, further }, host) =>
    joinedInputFields(table, steps, features, further, host.poll),
});

/** New rows are decided by the final fit's cut-off alone, and never by a fold's. */
export const predictor = query({
  args: { model: text },
  depends: ['result', 'decision'],
  async run({ fitted: { model, result, rule }, table, work, ask }): Promise<Predictor> {
    const features = ownFeatures(work.task.features, model);
    return {
      fit: result.fit,
      rule: { cutoff: rule.cutoff, threshold: rule.threshold },
      steps: work.steps,
      further: table.further,
      joinedInputs: (await ask(joinedInputs, { features })) ?? undefined,
      inputs: (await ask(inputFields, { features })) ?? [],
    };
  },
});

export const rowPrediction = query({
  args: { model: text, cells: texts },
  depends: ['result', 'decision'],
  async run({ ask }, { model, cells }) {
    const found = await ask(predictor, { model });
    return found && predictRow(found, cells);
  },
});

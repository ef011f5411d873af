import { defaultSettings } from '@shared/core/work/settings';
import { startWork } from '@shared/core/work/work';
import { findModel } from '@shared/models/registry';
import { predict } from '@shared/pipeline/pipeline';
import { selectDataset } from '@shared/task/dataset';
import { fitTask, ignore, loadExample, taskFor } from '../support';

/** Keeps fits quick and files small, in whichever models have these settings. */
const SMALL = { chains: 2, draws: 100, warmup: 100, iterations: 50, trees: 10 };

function smallSettings(kind) {
  const small = Object.entries(SMALL).filter(([key]) => key in kind.settings);
  const allowed = small.map(([key, value]) => [key, Math.max(value, kind.settings[key].min)]);
  return { ...defaultSettings(kind.settings), ...Object.fromEntries(allowed) };
}

export function workFor(table, kinds, task) {
  const source = { id: '00000000-0000-4000-8000-000000000001', name: table.name };
  const models = kinds.map((kind) => ({
    id: `${kind.id}-1`,
    name: kind.label,
    kind: kind.id,
    settings: smallSettings(kind),
    overlay: [],
  }));
  const work = startWork({ source, reading: {}, steps: [] }, task, models);
  return { ...work, report: { ...work.report, author: 'Zoë', notes: '<b>=1+1</b>\n企鹅' } };
}

/** Penguins, with a fitted model of each of these kinds. */
export async function penguinsProject(kinds) {
  const table = await loadExample('penguins');
  const task = taskFor(table, { target: 'species', validation: { plan: 'cv', folds: 2 } });
  const work = workFor(table, kinds, task);
  const results = [];
  for (const { id, kind, settings } of work.models)
    results.push({ model: id, result: await fitTask(table, task, findModel(kind), settings) });
  return { work, table, results };
}

/** By kind of model, the probabilities of every twentieth row. */
export function predictions({ work, table, results }) {
  const dataset = selectDataset(table, work.task);
  const rows = dataset.rows.filter((_, at) => at % 20 === 0);
  return Object.fromEntries(
    results.map(({ result: { fit } }) => [
      fit.kind,
      Array.from(predict(fit, { columns: dataset.features, index: rows }, ignore)),
    ]),
  );
}

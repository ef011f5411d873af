import { effects } from '@shared/explain/effects';
import { importance } from '@shared/explain/importance';
import { findModel } from '@shared/models/registry';
import { createRandom } from '@shared/numerics/random/random';
import { shownFeatures, viewDrivers } from '@shared/present/explain/drivers';
import { selectDataset } from '@shared/task/dataset';
import { blendResult, blendScores } from '@shared/validation/blend';
import { scoringFits } from '@shared/validation/result';
import { sigmoid } from '../compare/support';
import { fitTask, ignore, taskOfCells, times } from '../support';

export const CV = { validation: { plan: 'cv', folds: 3 } };
const SHORT_CHAINS = { chains: 2, warmup: 100, draws: 100 };

/** `draw` makes a row's features, and `truth` its log-odds of "yes". */
export function simulate(seed, rows, draw, truth) {
  const random = createRandom([seed]);
  const all = times(rows, () => draw(random));
  const cells = Object.fromEntries(Object.keys(all[0]).map((name) => [name, all.map((row) => row[name])]));
  return { ...cells, y: all.map((row) => (random.uniform() < sigmoid(truth(row)) ? 'yes' : 'no')) };
}

export async function fitted(cells, id, changes = CV, own = {}) {
  const { table, task } = taskOfCells(cells, changes);
  const dataset = selectDataset(table, task);
  if (id !== 'blend') {
    const kind = findModel(id);
    return {
      task,
      dataset,
      result: await fitTask(table, task, kind, kind.predictDraw ? SHORT_CHAINS : {}, own),
    };
  }
  const members = [];
  for (const name of ['logistic', 'boosting'])
    members.push({ name, result: await fitTask(table, task, findModel(name)) });
  const scores = blendScores(
    members.map(({ result }) => result.scored),
    ignore,
  );
  return { task, dataset, result: blendResult(findModel(id), members, scores) };
}

export async function explained(...args) {
  const { task, dataset, result } = await fitted(...args);
  const found = importance(dataset, scoringFits(result), ignore);
  const driving = found.sets.flatMap(({ features, isDriver }) => (isDriver ? features : []));
  const source = { dataset, fit: result.fit, folds: result.folds };
  const curves = effects(source, shownFeatures(found), driving, ignore);
  return {
    ...source,
    found,
    driving,
    curves,
    view: viewDrivers(found, curves, task),
    of: (name) => curves.find(({ feature }) => feature === name),
  };
}

export const plain = (random) => ({
  up: random.normal(),
  noise: random.normal(),
  down: 50 + 10 * random.normal(),
  town: 'ABC'[Math.floor(3 * random.uniform())],
  label: 'pq'[Math.floor(2 * random.uniform())],
});
export const linear = ({ up, down, town }) => 1.5 * up - 0.12 * (down - 50) + 1.2 * ('ABC'.indexOf(town) - 1);

import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { logistic } from '@shared/models/logistic';
import { inputFields } from '@shared/predict/inputs';
import { applySteps } from '@shared/prepare/apply';
import { fitTask, ignore, taskFor } from '../support';

export { ignore };

export const folder = mkdtempSync(join(tmpdir(), 'sepal-predict-'));

export function save(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export async function train(asRead, changes = {}, { steps = [], kind = logistic, settings = {} } = {}) {
  const table = applySteps(asRead, steps, ignore);
  const task = taskFor(table, changes);
  const result = await fitTask(table, task, kind, settings);

  const inputs = inputFields(asRead, steps, task.features);
  return {
    table,
    result,
    predictor: { fit: result.fit, rule: task, steps, inputs },
  };
}

import type { Work } from '@shared/core/work/work';
import { inputFields, type InputField } from '@shared/predict/inputs';
import type { Predictor } from '@shared/predict/predict';
import type { FittedModel } from '@shared/present/comparison';
import type { Table } from '@shared/table/table';
import { hashOf } from './plan';

const known = new WeakMap<Table, { key: string; inputs: InputField[] }>();

/** Remembered, since finding typical values reads the whole table and a slider asks often. */
export function inputsOf(asRead: Table, { steps, task }: Work): InputField[] {
  const key = hashOf(steps, task.features);
  const earlier = known.get(asRead);
  const inputs = earlier?.key === key ? earlier.inputs : inputFields(asRead, steps, task.features);
  known.set(asRead, { key, inputs });
  return inputs;
}

/** New rows are decided by the final fit's cut-off alone, and never by a fold's. */
export function predictorOf({ result, rule }: FittedModel, asRead: Table, work: Work): Predictor {
  return {
    fit: result.fit,
    rule: { cutoff: rule.cutoff, threshold: rule.threshold },
    steps: work.steps,
    inputs: inputsOf(asRead, work),
  };
}

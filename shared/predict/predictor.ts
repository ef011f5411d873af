import type { Learned } from '../fitting/fit-split';
import type { ModelKind } from '../models/model';
import type { PreparingStep } from '../prepare/step';
import type { DecisionRule } from '../task/task';
import type { InputField } from './inputs';

/** All that it takes to predict from a file's own columns. */
export interface Predictor {
  kind: ModelKind;
  learned: Learned;
  classes: string[];
  positive: number;
  rule: DecisionRule;
  steps: PreparingStep[];
  inputs: InputField[];
}

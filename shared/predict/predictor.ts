import type { Learned } from '../validation/fit-split';
import type { ModelKind } from '../models/model';
import type { PreparingStep } from '../core/work/step';
import type { DecisionRule } from '../core/work/task';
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

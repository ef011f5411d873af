import type { PreparingStep } from '../core/work/step';
import type { DecisionRule } from '../core/work/task';
import type { Pipeline } from '../pipeline/pipeline';
import type { FurtherTables } from '../table/table';
import type { InputField } from './inputs';

/** All that it takes to predict from a file's own columns. */
export interface Predictor {
  fit: Pipeline;
  rule: DecisionRule;
  steps: PreparingStep[];
  inputs: InputField[];
  /** The tables that the steps join. */
  further?: FurtherTables;
  /** The inputs of a file that already holds the joined columns, where the model reads any. */
  joinedInputs?: InputField[];
}

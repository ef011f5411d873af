import { z } from 'zod';
import type { Column } from '../table/table';
import type { ProblemSize } from '../task/size';
import type { Coding, CodingHints } from './coding';
import type { Rows } from './rows';
import { storedPreprocessing } from './stored';

/** What every preprocessor learns from the training rows, before a model sees them. */
export interface Preprocessing {
  /** One for each feature that is read, in the task's order. */
  codings: Coding[];
  /** The features that never vary. */
  constant: string[];
  /** The terms that follow exactly from earlier ones, and were set aside for it. */
  collinear: string[];
  /** The features of which nothing reaches the model, for either reason. */
  unused: string[];
}

/** Each training row's index into `classes`, and its group where there is a group column. */
export interface Outcomes {
  labels: Int32Array;
  groups: Int32Array | null;
  classes: string[];
}

/** Turns a table's columns into the input of a model. Each kind of model names the one that it takes. */
export interface Preprocessor<Input, State extends Preprocessing = Preprocessing> {
  /** Looks at no row but those given, and returns their input too. */
  learn(rows: Rows<Column>, hints: CodingHints & Outcomes, poll: () => void): { state: State; input: Input };
  /** Adds what only another table needs, and so no fold does. `rows` are the training rows. */
  finish?(state: State, rows: Rows<Column> & CodingHints, poll: () => void): State;
  apply(state: State, rows: Rows, poll: () => void): Input;
  /** Hands the input's memory to the next one. */
  release?(input: Input): void;
  /** The values in one row of the input. */
  width(state: State): number;
  /** About how long `learn` takes. Throws a `Problem` where the input would be too large. */
  seconds(size: ProblemSize): number;
  /** About the memory that the input of all rows takes, where it takes any. */
  bytes?(size: ProblemSize): number;
  /** How a project stores the state. */
  stored: z.ZodType<State>;
}

/** For a model that looks at no feature. */
export const noFeatures: Preprocessor<{ rows: number }> = {
  learn: ({ index }) => ({
    state: { codings: [], constant: [], collinear: [], unused: [] },
    input: { rows: index.length },
  }),
  apply: (_, { index }) => ({ rows: index.length }),
  width: () => 0,
  seconds: () => 0,
  stored: storedPreprocessing,
};

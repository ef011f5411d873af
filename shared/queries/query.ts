import { z } from 'zod';
import type { FormerModel } from '../binding/former';
import type { ReadingOptions } from '../core/work/reading';
import type { TableFile } from '../core/work/source';
import type { Model, Recipe, Work } from '../core/work/work';
import type { Decision } from '../metrics/decision';
import type { Evaluation } from '../metrics/metrics';
import type { TrainingFields } from '../monitor/training-fields';
import type { Host } from '../pipeline/context';
import type { Predictions } from '../predict/predict';
import type { FittedModel } from '../present/comparison';
import type { Overlay } from '../present/result-view';
import type { TableSummary } from '../present/table-summary';
import type { TaskSummary } from '../present/task-summary';
import type { FurtherTables, Table } from '../table/table';
import type { Dataset } from '../task/dataset';
import type { Result } from '../validation/result';
import type { NewRows } from './schemas/engine';

/**
 * What an answer is made from. It is asked for again when one of these changes. A change of the first four
 * also makes it untrue, and so cancels its job; after any other, a running job may finish.
 */
export type Dependency =
  | 'table'
  /** Its rows, classes, features and folds. The answer is null while the task has a problem. */
  | 'task'
  /** The cut-off and the threshold. */
  | 'decision'
  /** That of the model in the argument `model`. The answer is null while that model has none. */
  | 'result'
  /** Which models have a result. The job is cancelled if one of these results goes, but not if one is added. */
  | 'results'
  /** The score to rank by, the models' names and the decision. */
  | 'ranking'
  /** The learning curves that are drawn beside a model's own. */
  | 'overlays'
  /** Whether the checks of the data have ended. */
  | 'checks'
  /** All of the work but the report's words and paper, so that typing redraws no chart. */
  | 'work';

export interface Answer<Value> {
  value: Value | null;
  /** The keys without which it is no longer true. */
  needs: string[];
  /** The keys without which it is still true, but no longer the latest. */
  follows: string[];
}

export interface OpenTable {
  readonly key: string;
  readonly recipe: Recipe;
  readonly asRead: Table;
  readonly further: FurtherTables;
  readonly prepared: Table;
  readonly summary: TableSummary;
}

/** A model with its current result. */
export interface Fitted extends FittedModel {
  model: Model;
  /** The models that it blends, if any. */
  members: Model[];
  /** Names the result. */
  key: string;
  rule: Decision;
  evaluation: Evaluation;
  overlay: Overlay;
  /** Of a recalibrated model: the result that it shifts, which is the one that is stored. */
  unshifted?: { key: string; result: Result };
}

/** The engine's state at one moment. It never changes, so a query may wait and then go on reading it. */
export interface Snapshot {
  table: OpenTable;
  work: Work;
  /** Null while the task has a problem. */
  dataset: Dataset | null;
  taskSummary: TaskSummary;
  /** In the order of the work's models. */
  results: Fitted[];
  keys: Record<Exclude<Dependency, 'result'>, string>;
  /** After the table was replaced, and until the task changes. */
  former?: FormerModel;
}

export interface PredictedFile {
  table: Table;
  options: ReadingOptions;
  predictions: Predictions;
}

export interface Context extends Snapshot {
  /** Asks another query about the same snapshot. */
  ask: <Args, Value>(query: Query<Args, Value>, args: NoInfer<Args>) => Promise<Value | null>;
  /** Reads a file that is, or may become, a further source of the work. */
  readFile: (file: TableFile) => Promise<Table>;
  /** Reads a file's columns as the training file's were. Null where it lacks the outcome. */
  readLabelled: (rows: NewRows, fields: TrainingFields) => Promise<Omit<PredictedFile, 'predictions'> | null>;
  /** Of the file as it was when it was first read. */
  predictFile: (fitted: Fitted, rows: NewRows) => Promise<PredictedFile>;
}

type Given<On extends Dependency> = Context &
  ('task' extends On ? { dataset: Dataset } : unknown) &
  ('result' extends On ? { dataset: Dataset; fitted: Fitted } : unknown);

type Awaitable<Value> = Value | null | undefined | Promise<Value | null | undefined>;

export type Query<Args, Value> = { args: z.ZodType<Args>; depends: Dependency[] } & (
  | { pool?: undefined; run: (context: never, args: never) => Awaitable<Value> }
  | {
      pool: 'quick' | 'side';
      input: (context: never, args: never) => unknown;
      run: (input: never, host: Host) => Awaitable<Value>;
    }
);

type ArgsIn<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

/** A query that is quick enough for the engine's own thread. It is worked out whenever it is asked. */
export function query<Shape extends z.ZodRawShape, On extends Dependency, Value>(entry: {
  args: Shape;
  depends: On[];
  run: (context: Given<On>, args: ArgsIn<Shape>) => Awaitable<Value>;
}): Query<ArgsIn<Shape>, Value> {
  return { ...entry, args: z.object(entry.args) };
}

/**
 * A query that takes time. `input` picks what is copied to a thread, where `run` works on it; without an
 * input the answer is null. The job is cancellable, and its answer is cached.
 */
export function pooledQuery<Shape extends z.ZodRawShape, On extends Dependency, Input, Value>(entry: {
  args: Shape;
  depends: On[];
  /** The side pool, unless the job is short and the user is waiting to act on it. */
  pool?: 'quick';
  input: (context: Given<On>, args: ArgsIn<Shape>) => Awaitable<Input>;
  run: (input: Input, host: Host) => Awaitable<Value>;
}): Query<ArgsIn<Shape>, Value> {
  return { pool: 'side', ...entry, args: z.object(entry.args) };
}

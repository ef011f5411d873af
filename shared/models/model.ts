import { z } from 'zod';
import type { Warning } from '../core/problem';
import type { Progress } from '../core/progress';
import type { Settings, SettingsSchema } from '../core/work/settings';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';
import type { Random } from '../numerics/random/random';
import type { Design } from '../preprocess/design/encoding';
import type { Preprocessing, Preprocessor } from '../preprocess/preprocessor';
import type { Rows } from '../preprocess/rows';
import type { ProblemSize } from '../task/size';
import type { ScoreExplainer } from './contributions';
import type { Parts, Tuning } from './parts';

/** What a model knows of its training rows, beside its input. */
export interface Labels {
  /** Each row's index into `classes`. A rare class may have no row at all. */
  labels: Int32Array;
  /** With a group column, each row's group: any inner validation must keep a group together too. */
  groups: Int32Array | null;
  /** Survey weights, with a mean of 1. Only a model that `takesWeights` is given any. */
  weights?: Float64Array;
  classes: string[];
  /** Of two classes, the index of the positive one. */
  positive: number;
}

/** All that a model may learn from. */
export type TrainingData<Input = Design> = Input & Labels;

/** A piece of a fit that can run on another thread. Its input and output must be cloneable. */
export interface Subtask<Input = never, Output = unknown> {
  name: string;
  run(input: Input, context: FitContext): Output;
}

export interface FitContext {
  /** False in a fold, which needs only what `predict` uses. */
  final: boolean;
  /** Derived from the seed and the fold, and in a subtask from its input's position too. */
  random: Random;
  /** Throws once the fit is cancelled. Cheap; call it at least every 50 ms. */
  poll: () => void;
  progress: Progress;
  /** Runs one of the model's `subtasks` on each input, on as many threads as are free. Their progress is the fit's. */
  map: <Input, Output>(subtask: Subtask<Input, Output>, inputs: Input[]) => Promise<Output[]>;
}

export interface Fit<Parameters = unknown> {
  /** Plain data, which the model's `stored` schema describes. */
  parameters: Parameters;
  warnings: Warning[];
  /** Where the model chose settings for itself. `describe` is given those. */
  tuning?: Tuning;
}

export interface Description {
  parts: Parts;
  warnings: Warning[];
  /** Features of which the model takes no term. */
  unusedFeatures?: string[];
}

export interface Cost {
  /** Of one final fit on one thread; good to a factor of about three. */
  seconds: number;
  /** Of a fold's fit, where that is less. */
  foldSeconds?: number;
  /** What one fit holds beside its input. */
  bytes?: number;
}

export interface ModelInfo<S extends Settings = Settings> {
  id: string;
  label: string;
  /** One sentence for an analyst choosing a model. */
  summary: string;
  settings: SettingsSchema<S>;
  /** There to measure the other models by. */
  yardstick?: true;
  /** It ignores the features, and so shows what guessing scores. */
  guesses?: true;
  /** It is made from the other models' results, and not from rows. */
  blends?: true;
  /** It can have interactions, curves and bands. */
  takesTerms?: true;
  /** It is only for a task whose classes have an order. */
  needsOrder?: true;
}

export interface ModelKind<
  S extends Settings = Settings,
  Parameters = unknown,
  Input = Design,
> extends ModelInfo<S> {
  /** Raised whenever the same table and settings would give other results. */
  version: number;
  input: Preprocessor<Input>;
  /** What learns the preprocessing, where that depends on the settings. `input` applies and stores it. */
  inputAt?(settings: S): Preprocessor<Input>;
  /** How a project stores the parameters. It is part of the format; see docs/developer/project-format.md. */
  stored: z.ZodType<Parameters>;
  subtasks?: Subtask[];
  /** It can be fitted with survey weights. Counts need nothing of a model. */
  takesWeights?: true;
  /** The id of the kind that it equals once it has converged. */
  approximates?: string;
  /** It leaves categories out. */
  numbersOnly?: true;
  /** For the report's methods: how the fit was made, priors included. Else the summary serves. */
  method?(settings: S, parameters: Parameters): string;
  /** Throws a `Problem` where the model cannot take a task of this size. */
  estimate(size: ProblemSize, settings: S): Cost;
  fit(
    data: TrainingData<Input>,
    settings: S,
    context: FitContext,
  ): Fit<Parameters> | Promise<Fit<Parameters>>;
  /** What there is to show of a final fit. Not part of the fit's time. */
  describe?(
    parameters: Parameters,
    data: TrainingData<Input>,
    settings: S,
    context: FitContext,
  ): Description | Promise<Description>;
  /** Probabilities, row after row with one for each class; finite, summing to 1, and unmoved by other rows. */
  predict(parameters: Parameters, input: Input, poll: () => void): Float64Array;
  /** Of a fit that drops terms: whether it kept each column of its design matrix. */
  keptTerms?(parameters: Parameters): boolean[] | null;
  /** About the nanoseconds that predicting one row takes, where that is more than a linear model's. */
  rowWork?(parameters: Parameters): number;

  /** Of a sampled model: as `predict`, under the one draw that lies `position` (0 to below 1) through its draws. */
  predictDraw?(parameters: Parameters, position: number, input: Input, poll: () => void): Float64Array;
  /** Of a model with a history: the parameters at one of its kept iterations, for `predict`. */
  atIteration?(parameters: Parameters, iteration: number): Parameters;
  /** Where an iteration adds to the last: `predict` for each of these rising iterations, at the cost of the final one. */
  predictStages?<T>(
    stages: Parameters[],
    input: Input,
    poll: () => void,
    use: (probabilities: Float64Array, at: number) => T,
  ): T[];
  /** Shapley values of its scores, against typical training rows. Without this they are estimated from `predict`. */
  contributions?(
    parameters: Parameters,
    preprocessing: Preprocessing,
    reference: Rows,
    poll: () => void,
  ): ScoreExplainer;
  /** For export: `predict` as an expression for each class. `features` are in the order of the codings. */
  expressions?(
    parameters: Parameters,
    preprocessing: Preprocessing,
    features: Exact[],
    stages: Stages,
  ): Exact[];
  /** Its expressions are too large for a workbook. */
  sqlOnly?: true;
  /** Of a model with hidden components: each row's probability of each, row after row. */
  memberships?(parameters: Parameters, input: Input, poll: () => void): Float64Array;
}

/** A kind of model as the rest of Sepal sees it, with its parameters and its input left to itself. */
export type AnyModelKind = ModelKind<Settings, unknown, object>;

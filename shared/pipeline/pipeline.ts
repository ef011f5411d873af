import { range } from 'd3-array';
import type { AnyModelKind } from '../models/model';
import { findModel } from '../models/registry';
import { addScaled } from '../numerics/algebra/vectors';
import type { Preprocessing } from '../preprocess/preprocessor';
import { rowsFor, type Rows } from '../preprocess/rows';
import { shiftProbabilities } from './shifts';

/** A fitted model with its preprocessing: plain data, and all that it takes to go from columns to probabilities. */
export interface Pipeline {
  /** The id of the kind of model, and the version of it that was fitted. */
  kind: string;
  version: number;
  classes: string[];
  /** Of two classes, the index of the positive one. */
  positive: number;
  preprocessing: Preprocessing;
  parameters: unknown;
  /** Set by `withDraws`: where the draws to average lie, from 0 to below 1. */
  draws?: number[];
  /** Of a recalibrated model: added to the logarithm of each class's probability, last of all. */
  shifts?: number[];
}

/** Rows times their width in one input. */
const BLOCK_CELLS = 10_000_000;

export function isSampled({ kind }: Pipeline): boolean {
  return findModel(kind).predictDraw !== undefined;
}

/** Fitting it again would give other results. */
export function isEarlierVersion({ kind, version }: Pipeline): boolean {
  return version < findModel(kind).version;
}

/** The values in one row of the model's input. */
export function inputWidth({ kind, preprocessing }: Pipeline): number {
  return findModel(kind).input.width(preprocessing);
}

/** About the nanoseconds that one row takes, beyond those of a linear model, at each of so many `iterations`. */
export function extraRowWork({ kind, parameters }: Pipeline, iterations: number = 1): number {
  const model = findModel(kind);
  return (model.rowWork?.(parameters) ?? 0) / (model.predictStages ? iterations : 1);
}

/** A sampled fit that averages `count` evenly spread draws, and so is quick. Each `offset` (0 to 1) takes others. */
export function withDraws(fit: Pipeline, count: number, offset: number = 0.5): Pipeline {
  return { ...fit, draws: range(count).map((draw) => (draw + offset) / count) };
}

/** A sampled fit under each of `count` evenly spread draws. */
export function eachDraw(fit: Pipeline, count: number): Pipeline[] {
  return range(count).map((draw) => withDraws(fit, 1, (draw + 0.5) / count));
}

/** A fit with a history, as it stood at one of its kept iterations. */
export function atIteration(fit: Pipeline, iteration: number): Pipeline {
  return {
    ...fit,
    parameters: findModel(fit.kind).atIteration?.(fit.parameters, iteration) ?? fit.parameters,
  };
}

/** Lends `use` the model's input for these rows. */
function withInput<T>(
  fit: Pipeline,
  rows: Rows,
  poll: () => void,
  use: (kind: AnyModelKind, input: object) => T,
): T {
  const kind = findModel(fit.kind);
  const input = kind.input.apply(fit.preprocessing, rowsFor(fit.preprocessing.codings, rows), poll);
  const used = use(kind, input);
  kind.input.release?.(input);
  return used;
}

function probabilitiesOf(
  { parameters, draws }: Pipeline,
  kind: AnyModelKind,
  input: object,
  poll: () => void,
): Float64Array {
  if (!draws || !kind.predictDraw) return kind.predict(parameters, input, poll);
  let average: Float64Array | undefined;
  for (const position of draws) {
    const one = kind.predictDraw(parameters, position, input, poll);
    addScaled((average ??= new Float64Array(one.length)), 1 / draws.length, one);
  }
  return average ?? new Float64Array(0);
}

/** Row after row, with a probability for each class. The fit finds its features among the columns by name. */
export function predict(fit: Pipeline, { columns, index }: Rows, poll: () => void): Float64Array {
  const width = fit.classes.length;
  const probabilities = new Float64Array(index.length * width);
  const blocks = Math.ceil((index.length * Math.max(inputWidth(fit), width)) / BLOCK_CELLS);
  const blockRows = Math.ceil(index.length / blocks);
  for (let start = 0; start < index.length; start += blockRows) {
    const block = { columns, index: index.subarray(start, start + blockRows) };
    predictEach([fit], block, poll, (found) => probabilities.set(found, start * width));
  }
  return probabilities;
}

/** As `predict`, for several draws or rising iterations of one fit, with the rows preprocessed once. */
export function predictEach<T>(
  fits: Pipeline[],
  rows: Rows,
  poll: () => void,
  use: (probabilities: Float64Array, at: number) => T,
): T[] {
  const { shifts } = fits[0];
  const finish: typeof use = (found, at) =>
    use(shifts ? shiftProbabilities(found.slice(), shifts) : found, at);
  return withInput(fits[0], rows, poll, (kind, input) => {
    const stages = fits.map(({ parameters }) => parameters);
    return (
      kind.predictStages?.(stages, input, poll, finish) ??
      fits.map((fit, at) => finish(probabilitiesOf(fit, kind, input, poll), at))
    );
  });
}

/** Of a fit with hidden components: each row's probability of each, row after row. */
export function memberships(fit: Pipeline, rows: Rows, poll: () => void): Float64Array | undefined {
  return withInput(fit, rows, poll, (kind, input) => kind.memberships?.(fit.parameters, input, poll));
}

import { gather } from '../../numerics/arrays/positions';
import type { Term } from '../../preprocess/design/term';
import { countCodes } from '../../table/classes';
import type { DesignMatrix } from '../../wasm/matrix/design-matrix';
import { invertFrame, type Frame } from '../../wasm/matrix/frame';
import type { LabelledRows } from '../../wasm/passes/linear-scores';
import { softmaxProbabilities } from '../../wasm/passes/softmax';
import type { TrainingData } from '../model';
import { INTERCEPT } from '../parts';

/** A softmax over linear scores of the standardised terms. */
export interface LinearModel {
  classCount: number;
  /** The class that each outcome stands for. A class with no training row is none, and has probability 0. */
  outcomeClasses: number[];
  /** A vector for each outcome, its intercept first. A binary model has only the first, the positive class's. */
  weights: Float64Array;
}

/** The training rows, labelled by outcome. */
export interface OutcomeRows extends LabelledRows {
  outcomeClasses: number[];
  /** Rows of each outcome. */
  counts: number[];
}

export function outcomeRows({ matrix, labels, classes, positive, weights }: TrainingData): OutcomeRows {
  const classCounts = countCodes(labels, classes.length);
  const binary = classes.length === 2;
  const order = binary ? [positive, 1 - positive] : [...classes.keys()];
  const outcomeClasses = order.filter((index) => classCounts[index] > 0);
  const outcomeOf = Int32Array.from(classes, (_, index) => outcomeClasses.indexOf(index));
  return {
    matrix,
    labels: gather(outcomeOf, labels),
    rowWeights: weights,
    outcomes: outcomeClasses.length,
    vectors: binary ? 1 : outcomeClasses.length,
    outcomeClasses,
    counts: outcomeClasses.map((index) => classCounts[index]),
  };
}

export function isBinary({ vectors, outcomes }: LabelledRows): boolean {
  return vectors < outcomes;
}

export function linearModel(data: TrainingData, rows: OutcomeRows, weights: Float64Array): LinearModel {
  return { classCount: data.classes.length, outcomeClasses: rows.outcomeClasses, weights };
}

export function predictLinear(model: LinearModel, matrix: DesignMatrix, poll: () => void): Float64Array {
  const { classCount, outcomeClasses, weights } = model;
  const shape = { matrix, outcomes: outcomeClasses.length, vectors: weights.length / (matrix.columns + 1) };
  return softmaxProbabilities(shape, weights, outcomeClasses, classCount, poll);
}

/** Stands for a column that a model has made for itself, and that nobody is shown. */
export const UNNAMED_TERM: Term = { name: '', feature: '', kind: 'number', center: 0, scale: 1 };

/** The names of one vector's weights. */
export function weightNames(terms: Term[]): string[] {
  return [INTERCEPT, ...terms.map((term) => term.name)];
}

/** Reads a column in the file's units as the design matrix holds it. */
export function standardizingFrame(terms: Term[]): Frame {
  return {
    origin: Float64Array.from(terms, (term) => term.center),
    unit: Float64Array.from(terms, (term) => term.scale),
  };
}

/** Reads the design matrix in the file's units. */
export function fileFrame(terms: Term[]): Frame {
  return invertFrame(standardizingFrame(terms));
}

import { minIndex } from 'd3-array';
import { z } from 'zod';
import { float64s, real } from '../../core/stored';
import { addScaled, dot } from '../../numerics/algebra/vectors';
import { allPositions, gather } from '../../numerics/arrays/positions';
import { createRandom, drawSeed, shuffle } from '../../numerics/random/random';
import { weightsAt } from '../../numerics/statistics/weighted';
import { designMatrix } from '../../preprocess/design/encoding';
import { countCodes } from '../../table/classes';
import { samplePositions } from '../../task/sample';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import { UNVECTORISED } from '../cost';
import { predictLinear, type LinearModel } from '../linear/linear-model';
import { L2_SETTING } from '../linear/penalized';
import type { Fit, FitContext, ModelKind, TrainingData } from '../model';
import type { Tuning } from '../parts';
import { storedLinear } from '../stored';
import { canHoldOut } from '../tuning/inner-folds';
import { Ridge, RIDGE_PATH, ridgeCost, withColumns } from '../tuning/ridge';
import { stage } from '../tuning/tunable';
import {
  countCenters,
  forEachKernelBlock,
  nystromFeatures,
  weightedRows,
  whitening,
  type Geometry,
} from './features';

type KernelSettings = Record<'width' | 'l2' | 'centers', number | null>;

interface KernelModel extends Geometry {
  /** Over the kernel between a row and each centre. */
  model: LinearModel;
}

/** As multiples of the typical distance between two rows. */
const WIDTHS = [2, 0.8, 0.45];
/** A narrower kernel's path starts at this many times the penalty that was best before. */
const PATH_REACH = 40;
/** More rows add little to what so few centres can learn. */
const MOST_ROWS = 30_000;
const FEWEST_OF_CLASS = 100;

function centersFor(rows: number, classes: number): number {
  if (rows < 2_000) return Math.min(rows, 130);
  return classes > 2 ? 300 : 160;
}

/** The weights on the kernel itself that give the scores of these on its `count` features. */
function unwhitened(model: LinearModel, inverse: Float64Array, count: number): LinearModel {
  const width = count + 1;
  const weights = new Float64Array(model.weights.length);
  for (let start = 0; start < weights.length; start += width) {
    const own = weights.subarray(start, start + width);
    own[0] = model.weights[start];
    for (let i = 0; i < count; i++)
      addScaled(own, model.weights[start + 1 + i], inverse.subarray(i * width, (i + 1) * width));
  }
  return { ...model, weights };
}

/** A sample has more of a rare class than the training rows have, which the intercepts must not learn. */
function undoSampling(model: LinearModel, slopes: number, sample: Int32Array, whole: Int32Array): void {
  const [sampled, actual] = [sample, whole].map((labels) => countCodes(labels, model.classCount));
  const shifts = model.outcomeClasses.map((k) => Math.log(actual[k] / sampled[k]));
  for (let vector = 0; vector * (slopes + 1) < model.weights.length; vector++)
    model.weights[vector * (slopes + 1)] += shifts[vector] - shifts[shifts.length - 1];
}

function fit(whole: TrainingData, settings: KernelSettings, context: FitContext): Fit<KernelModel> {
  const { random, poll } = context;
  const { classes, terms } = whole;
  const seed = drawSeed(random);
  const { rows, labels } = samplePositions(whole, MOST_ROWS, FEWEST_OF_CLASS, seed);
  const data = {
    ...whole,
    labels,
    groups: whole.groups && gather(whole.groups, rows),
    weights: whole.weights && weightsAt(whole.weights, rows),
  };
  // A level counts as 0 or 1, so that a rare one does not set its rows far apart.
  const weights = Float64Array.from(terms, ({ kind, scale }) => (kind === 'indicator' ? scale : 1));
  const weighted = weightedRows(weights, whole);
  const source = { ...weighted, rows: rows.length, read: (at: number) => weighted.read(rows[at]) };
  const picks = allPositions(rows.length);
  shuffle(picks, random);
  const count =
    terms.length === 0
      ? 0
      : Math.min(rows.length, settings.centers ?? centersFor(rows.length, classes.length));
  const centers = new Float64Array(count * terms.length);
  for (let at = 0; at < count; at++) centers.set(source.read(picks[at]), at * terms.length);
  // Two rows lie about this far apart, squared.
  const typical = 2 * dot(weights, weights);

  const attempt = (width: number, part: number, path: number[]) => {
    const geometry = { weights, centers, gamma: 1 / (width * width * typical || 1) };
    const inverse = whitening(geometry, poll);
    const ridge = new Ridge(withColumns(data, nystromFeatures(geometry, inverse, source, poll)), poll);
    // Every width meets the same folds.
    const same = { ...stage(context, part / 3, (part + 1) / 3), random: createRandom([seed]) };
    const tuning =
      (settings.l2 === null || settings.width === null) && canHoldOut(data)
        ? ridge.tune(same, settings.l2 === null ? path : [settings.l2])
        : undefined;
    return { width, geometry, inverse, ridge, tuning };
  };
  const lossOf = ({ tuning }: { tuning?: Tuning }): number => tuning?.loss ?? 0;
  const tried = [attempt(settings.width ?? WIDTHS[0], 0, RIDGE_PATH)];
  // A narrower kernel needs a stronger penalty, if anything, and is tried only while narrower is better.
  for (const width of settings.width === null ? WIDTHS.slice(1) : []) {
    const before = tried[tried.length - 1];
    const path = RIDGE_PATH.filter((l2) => l2 < PATH_REACH * (before.tuning?.chosen.l2 ?? 1));
    tried.push(attempt(width, tried.length, path));
    if (!(lossOf(tried[tried.length - 1]) < lossOf(before))) break;
  }
  const { width, geometry, inverse, ridge, tuning } = tried[minIndex(tried, lossOf)];

  const l2 = settings.l2 ?? tuning?.chosen.l2 ?? 1;
  const model = unwhitened(ridge.fit(l2), inverse, count);
  for (const one of tried) releaseMatrix(one.ridge.data.matrix);
  undoSampling(model, count, labels, whole.labels);
  return {
    parameters: { ...geometry, model },
    warnings: [],
    tuning: tuning && { ...tuning, chosen: { l2, width } },
  };
}

export const kernel: ModelKind<KernelSettings, KernelModel> = {
  id: 'kernel',
  takesWeights: true,
  version: 1,
  input: designMatrix,
  stored: z.object({ weights: float64s, centers: float64s, gamma: real, model: storedLinear }),
  label: 'Kernel logistic',
  summary:
    'Judges a row by how near it is to typical training rows. Good for smooth, curved boundaries among measurements.',
  settings: {
    width: {
      type: 'number',
      label: 'Width',
      help: 'How far a row’s influence reaches, in typical distances between rows.',
      default: null,
      min: 0.01,
      max: 100,
      slider: { min: 0.1, max: 10 },
    },
    l2: {
      ...L2_SETTING,
      min: 1e-4,
      help: 'Smooths the boundary. Left empty, it is chosen from the training rows.',
      default: null,
      slider: { min: 1e-2, max: 1e3 },
    },
    centers: {
      type: 'number',
      label: 'Centres',
      help: 'How many training rows the others are measured against.',
      default: null,
      min: 2,
      max: 2_000,
      whole: true,
      rare: true,
    },
  },

  method: () =>
    'Kernel logistic regression with a Gaussian kernel on the standardised features, through a random sample of training rows as centres (Nyström’s method). A width or penalty that is not given is chosen by cross-validation within the training rows.',

  estimate(size, { width, l2, centers }) {
    const rows = Math.min(size.rows, MOST_ROWS);
    const terms = Math.min(rows, centers ?? centersFor(rows, size.classes));
    const expanding =
      (rows + terms) * terms * (size.terms + terms + 20 * UNVECTORISED) + (UNVECTORISED * terms ** 3) / 2;
    const cost = ridgeCost({ ...size, rows, terms }, l2 === null || width === null, expanding);
    return { ...cost, seconds: cost.seconds * (width === null ? 2.3 : 1) };
  },

  fit,

  predict(fitted, design, poll) {
    const probabilities = new Float64Array(design.matrix.rows * fitted.model.classCount);
    forEachKernelBlock(fitted, weightedRows(fitted.weights, design), poll, (block, start) =>
      probabilities.set(predictLinear(fitted.model, block, poll), start * fitted.model.classCount),
    );
    return probabilities;
  },

  rowWork: (fitted) => countCenters(fitted) * (20 + fitted.weights.length / 4),
};

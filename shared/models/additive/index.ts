import { max, range, sum } from 'd3-array';
import { z } from 'zod';
import { float64s, numbers } from '../../core/stored';
import { designMatrix, type Design, type Encoding } from '../../preprocess/design/encoding';
import type { Preprocessor } from '../../preprocess/preprocessor';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import { forEachBlock, rowsOf } from '../../wasm/matrix/row-source';
import { predictLinear, type LinearModel } from '../linear/linear-model';
import { L2_SETTING } from '../linear/penalized';
import type { ModelKind, TrainingData } from '../model';
import type { FeatureCurve } from '../parts';
import { storedLinear } from '../stored';
import { canHoldOut } from '../tuning/inner-folds';
import { Ridge, ridgeCost, withColumns } from '../tuning/ridge';
import { expand, knotsFor, learnBasis, stepsOf, writeSteps, type Basis } from './basis';
import { additiveContributions } from './contributions';
import { additiveExpressions } from './expressions';

type AdditiveSettings = { l2: number | null; knots: number | null };

interface Additive extends Basis {
  model: LinearModel;
}

interface DatedDesign extends Design {
  /** Of training rows: the features that are dates. */
  dates?: string[];
}

const datedDesign: Preprocessor<DatedDesign, Encoding> = {
  ...designMatrix,
  learn(rows, hints, poll) {
    const { state, input } = designMatrix.learn(rows, hints, poll);
    const dates = rows.columns.filter(({ kind }) => kind === 'date').map(({ name }) => name);
    return { state, input: { ...input, dates } };
  },
};

const CURVE_POINTS = 41;
const MOST_CURVES = 24;

/** Each number's curve, for each class, with a mean of 0 over the training rows. The widest come first. */
function curvesOf(
  { knots, means, model }: Additive,
  { terms, classes, dates }: TrainingData<DatedDesign>,
): FeatureCurve[] {
  const width = means.length + 1;
  const owners = model.outcomeClasses.slice(0, model.weights.length / width);
  let next = 0;
  const curves = terms.flatMap(({ kind, name, center, scale }, column): FeatureCurve[] => {
    const own = knots[column];
    const steps = new Float64Array(stepsOf(own));
    const first = (next += steps.length) - steps.length;
    // A number of two values has nothing between them to draw.
    if (kind !== 'number' || own.length <= 2) return [];
    const grid = range(CURVE_POINTS).map(
      (at) => own[0] + ((own[own.length - 1] - own[0]) * at) / (CURVE_POINTS - 1),
    );
    const scores = owners.map((owner, vector) => ({
      class: classes[owner],
      values: grid.map((value) => {
        writeSteps(own, value, steps, 0);
        return sum(
          steps,
          (step, j) => (step - means[first + j]) * model.weights[vector * width + 1 + first + j],
        );
      }),
    }));
    return [
      {
        feature: name,
        at: grid.map((value) => center + scale * value),
        scores,
        ...(dates?.includes(name) && { date: true as const }),
      },
    ];
  });
  const reach = ({ scores }: FeatureCurve): number =>
    max(scores, ({ values }) => Math.max(...values) - Math.min(...values)) ?? 0;
  return curves.sort((a, b) => reach(b) - reach(a)).slice(0, MOST_CURVES);
}

export const additive: ModelKind<AdditiveSettings, Additive, DatedDesign> = {
  id: 'additive',
  takesWeights: true,
  version: 1,
  input: datedDesign,
  stored: z.object({ knots: z.array(numbers), means: float64s, model: storedLinear }),
  label: 'Additive curves',
  summary: 'Logistic regression with a smooth curve for each number, where a straight line is not enough.',
  settings: {
    l2: {
      ...L2_SETTING,
      min: 1e-4,
      help: 'Pulls the curves towards flat. Left empty, it is chosen from the training rows.',
      default: null,
      slider: { min: 1e-2, max: 1e3 },
    },
    knots: {
      type: 'number',
      label: 'Knots',
      help: 'How many places each curve can bend at.',
      default: null,
      min: 3,
      max: 30,
      whole: true,
      rare: true,
    },
  },

  method: ({ l2 }) =>
    `An additive logistic model: each number is a sum of quadratic I-splines with knots at its quantiles, under a ridge penalty${l2 === null ? ' that is chosen by cross-validation within the training rows' : ''}.`,

  estimate(size, { l2, knots }) {
    const terms = size.terms + size.numberTerms * ((knots ?? knotsFor(size.rows)) - 1);
    return ridgeCost({ ...size, terms }, l2 === null, 10 * size.rows * terms);
  },

  fit(data, { l2, knots }, context) {
    const basis = learnBasis(data, knots ?? knotsFor(data.matrix.rows), context.poll);
    const ridge = new Ridge(withColumns(data, expand(basis, data.matrix, context.poll)), context.poll);
    const tuning = l2 === null && canHoldOut(data) ? ridge.tune(context) : undefined;
    const model = ridge.fit(l2 ?? tuning?.chosen.l2 ?? 1);
    releaseMatrix(ridge.data.matrix);
    return { parameters: { ...basis, model }, warnings: [], tuning };
  },

  describe: (fit, data) => ({ parts: { curves: curvesOf(fit, data) }, warnings: [] }),
  predict(fit, { matrix }, poll) {
    const probabilities = new Float64Array(matrix.rows * fit.model.classCount);
    forEachBlock(rowsOf(matrix), poll, (block, start) => {
      const steps = expand(fit, block, poll);
      probabilities.set(predictLinear(fit.model, steps, poll), start * fit.model.classCount);
      releaseMatrix(steps);
    });
    return probabilities;
  },
  contributions: additiveContributions,
  expressions: additiveExpressions,
  rowWork: ({ means, model }) => 6 * means.length + model.weights.length,
};

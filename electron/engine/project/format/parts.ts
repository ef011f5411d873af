/** The parts of a result as a project stores them. A change here is a change of the format. */
import { z } from 'zod';
import type { Parts } from '@shared/models/parts';

/** Not `z.number`, which refuses NaN and infinities: a fit that overflowed must still be saved. */
const real = z.custom<number>((value) => typeof value === 'number');
const reals = z.array(real);
const realOrNull = real.nullable();
const interval = z.tuple([real, real]);
const count = z.int().min(0);
const texts = z.array(z.string());
const float64 = z.custom<Float64Array>((value) => value instanceof Float64Array);
const int32 = z.custom<Int32Array>((value) => value instanceof Int32Array);

const history = z
  .object({
    logLikelihood: float64,
    iterations: int32,
    names: z.array(z.object({ class: z.string().nullable(), term: z.string() })),
    weights: float64,
    standardized: z.boolean(),
  })
  .refine(({ iterations, names, weights }) => weights.length === iterations.length * names.length);

const coefficients = z.object({
  rows: z.array(
    z.object({
      class: z.string(),
      term: z.string(),
      estimate: real,
      se: realOrNull,
      interval: interval.nullable(),
      p: realOrNull,
    }),
  ),
  against: z.string().nullable(),
  finite: z.boolean(),
  intervals: z.enum([
    'wald',
    'penalized-wald',
    'credible',
    'none-separation',
    'none-too-many-weights',
    'none-not-identified',
    'none-gradient-ascent',
  ]),
});

const posterior = z.object({
  draws: z
    .object({ names: texts, chains: count, length: count, values: float64 })
    .refine(({ names, chains, length, values }) => values.length === names.length * chains * length),
  parameters: z.array(
    z.object({
      name: z.string(),
      mean: realOrNull,
      sd: realOrNull,
      interval: interval.nullable(),
      mcse: realOrNull,
      rhat: realOrNull,
      essBulk: realOrNull,
      essTail: realOrNull,
    }),
  ),
  countsDivergences: z.boolean(),
  failure: z.string().nullable(),
});

const criterion = z.object({ value: real, se: realOrNull, effectiveParameters: real });

const criteria = z.object({
  outcomeKey: z.enum(['class', 'all-given-class', 'sum-given-class', 'all-alone', 'sum-alone']),
  rivals: z.array(z.object({ setting: z.enum(['priorScale', 'components']), value: real })),
  dic: criterion,
  waic: criterion,
  loo: criterion,
  paretoK: z.object({ high: count, checked: count, limit: real }),
  subsample: z.object({ rows: count, se: real }).nullable(),
});

const statisticValues = z.object({
  observed: real,
  simulated: interval,
  tail: real,
  tables: count,
  whole: z.boolean(),
});
const calibrationBin = z.object({ predicted: real, observed: real, simulated: interval });

const check = z.object({
  statistics: z.array(
    z.object({ name: z.string(), values: statisticValues.nullable(), failed: z.boolean() }),
  ),
  calibration: z.object({ class: z.string().nullable(), bins: z.array(calibrationBin) }).nullable(),
  densities: z.array(
    z.object({ feature: z.string(), at: reals, observed: reals, simulated: z.array(reals) }),
  ),
});

const normals = z.object({
  features: texts,
  bestFeatures: z.array(count),
  classes: texts,
  classCounts: z.array(count),
  groups: texts,
  holdings: z.array(reals).nullable(),
  draws: z.array(z.object({ means: float64, sds: float64, weights: float64 })),
  fitted: z.object({ means: float64, covariance: float64, weights: float64 }),
  histograms: z.array(z.object({ edges: reals, counts: int32 })),
  sample: z.object({ positions: int32, labels: int32, values: float64 }),
  medians: reals,
});

const tuning = z.object({
  chosen: z.record(z.string(), real),
  loss: real,
  folds: count,
  setting: z.enum(['l2', 'iterations']),
  curves: z.array(z.object({ stepSize: realOrNull, values: reals, losses: reals })),
});

/** Both checks fail to compile once the parts in memory and these drift apart: in a field, or by a whole part. */
export const storedParts = z
  .object({
    logLikelihood: real,
    aic: real,
    history,
    coefficients,
    posterior,
    criteria,
    check,
    normals,
    tuning,
  } satisfies Record<keyof Parts, unknown>)
  .partial() satisfies z.ZodType<Parts>;

export type StoredParts = z.infer<typeof storedParts>;

/** The parts of a result as a project stores them. A change here is a change of the format. */
import { z } from 'zod';
import { count, float64s, indexes, int32s, names, numbers, real } from '@shared/core/stored';
import type { Parts } from '@shared/models/parts';
import { storedDraws } from '@shared/models/stored';

const realOrNull = real.nullable();
const interval = z.tuple([real, real]);

const history = z
  .object({
    logLikelihood: float64s,
    iterations: int32s,
    names: z.array(z.object({ class: z.string().nullable(), term: z.string() })),
    weights: float64s,
    standardized: z.boolean(),
    stepSize: real.optional(),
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
      unbounded: z.literal(true).optional(),
    }),
  ),
  against: z.string().nullable(),
  ordered: z.literal(true).optional(),
  finite: z.boolean(),
  groups: count.optional(),
  intervals: z.enum([
    'wald',
    'firth-wald',
    'none-tuned',
    'penalized-wald',
    'shrunk-levels',
    'credible',
    'none-separation',
    'none-lasso',
    'none-too-many-weights',
    'none-shrunk-levels',
    'none-not-identified',
    'none-gradient-ascent',
  ]),
  survey: z.literal(true).optional(),
});

const posterior = z.object({
  draws: storedDraws,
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
  outcomeKey: z.enum([
    'class',
    'class-given-group',
    'all-given-class',
    'sum-given-class',
    'all-alone',
    'sum-alone',
  ]),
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
    z.object({ feature: z.string(), at: numbers, observed: numbers, simulated: z.array(numbers) }),
  ),
});

const normals = z.object({
  features: names,
  bestFeatures: z.array(count),
  classes: names,
  classCounts: z.array(count),
  groups: names,
  holdings: z.array(numbers).nullable(),
  draws: z.array(z.object({ means: float64s, sds: float64s, weights: float64s })),
  fitted: z.object({ means: float64s, covariance: float64s, weights: float64s }),
  histograms: z.array(z.object({ edges: numbers, counts: int32s })),
  sample: z.object({ positions: int32s, labels: int32s, values: float64s }),
  medians: numbers,
});

const tuning = z.object({
  chosen: z.record(z.string(), real),
  ruled: z.array(z.string()).optional(),
  loss: real,
  folds: count,
  setting: z.enum(['l2', 'iterations', 'leaf', 'leaves']),
  curves: z.array(z.object({ stepSize: realOrNull, values: numbers, losses: numbers })),
});

const condition = z.union([
  z.object({
    feature: z.string(),
    range: z.object({ above: realOrNull, upTo: realOrNull }).nullable(),
    missing: z.boolean(),
    date: z.boolean(),
  }),
  z.object({ feature: z.string(), levels: names, except: z.boolean() }),
]);

const tree = z
  .array(
    z.object({ condition: condition.nullable(), counts: indexes, probabilities: numbers, children: indexes }),
  )
  .min(1)
  .refine((nodes) =>
    nodes.every(({ children }, at) => children.every((child) => child > at && child < nodes.length)),
  );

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
    curves: z.array(
      z.object({
        feature: z.string(),
        at: numbers,
        date: z.literal(true).optional(),
        scores: z.array(z.object({ class: z.string(), values: numbers })),
      }),
    ),
    weights: z.array(z.object({ name: z.string(), weight: real })),
    tree,
  } satisfies Record<keyof Parts, unknown>)
  .partial() satisfies z.ZodType<Parts>;

export type StoredParts = z.infer<typeof storedParts>;

import { z } from 'zod';
import { float64s, indexes, names, numbers } from '../core/stored';

/** How a project stores what a preprocessor learned. */

const feature = z.string();

const coding = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('number'),
    feature,
    range: z.tuple([z.number(), z.number()]),
    fill: z.number().nullable(),
    gaps: z.int().optional(),
    ticked: z.literal(true).optional(),
  }),
  z.object({
    kind: z.literal('levels'),
    feature,
    groups: names,
    seen: z.array(z.tuple([z.string().nullable(), z.int()])),
    pooled: z.number().optional(),
    shares: float64s.optional(),
    unseenGroup: z.int(),
  }),
]);

export const storedPreprocessing = z.object({
  codings: z.array(coding),
  constant: names,
  collinear: names,
  unused: names,
});

const regression = z
  .object({
    regressors: z.array(
      z.object({
        source: z.int(),
        group: z.int().nullable(),
        low: z.number(),
        high: z.number(),
        center: z.number(),
        scale: z.number(),
      }),
    ),
    equations: z.array(z.object({ regressor: z.int().min(0), weights: float64s, start: float64s })),
  })
  .refine(({ regressors: { length }, equations }) =>
    equations.every(
      ({ regressor, weights, start }) =>
        regressor < length && weights.length === 1 + length && start.length === 1 + length,
    ),
  );

const factor = z.object({
  feature,
  source: z.int(),
  group: z.int().nullable(),
  spline: z
    .object({ knots: numbers, pieces: z.array(numbers.length(4)) })
    .refine(({ knots, pieces }) => pieces.length === knots.length + 1)
    .optional(),
  band: z.tuple([z.number(), z.number().nullable()]).optional(),
});

export const storedEncoding = storedPreprocessing.extend({
  terms: z.array(
    z.object({
      name: z.string(),
      feature,
      kind: z.enum(['number', 'indicator']),
      center: z.number(),
      scale: z.number(),
      source: z.int(),
      group: z.int().nullable(),
      gapsOf: indexes.optional(),
      factors: z.array(factor).min(1).optional(),
    }),
  ),
  regression: regression.optional(),
});

export const storedBinning = storedPreprocessing.extend({
  columns: z.array(z.object({ source: z.int(), edges: float64s.nullable(), means: float64s.optional() })),
});

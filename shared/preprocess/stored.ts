import { z } from 'zod';
import { float64s, names } from '../core/stored';

/** How a project stores what a preprocessor learned. */

const feature = z.string();

const coding = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('number'),
    feature,
    range: z.tuple([z.number(), z.number()]),
    fill: z.number().nullable(),
    ticked: z.literal(true).optional(),
  }),
  z.object({
    kind: z.literal('levels'),
    feature,
    groups: names,
    seen: z.array(z.tuple([z.string().nullable(), z.int()])),
    unseenGroup: z.int(),
  }),
]);

export const storedPreprocessing = z.object({
  codings: z.array(coding),
  constant: names,
  collinear: names,
  unused: names,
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
    }),
  ),
});

export const storedBinning = storedPreprocessing.extend({
  columns: z.array(z.object({ source: z.int(), edges: float64s.nullable() })),
});

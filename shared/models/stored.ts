import { z } from 'zod';
import { bytes, float64s, indexes, int32s, names, numbers } from '../core/stored';

/** How a project stores the parameters of the models. A rename in memory must not reach these names. */

export const storedShares = z.object({ shares: numbers });

export const storedLinear = z.object({ classCount: z.int(), outcomeClasses: indexes, weights: float64s });

export const storedLogistic = storedLinear.extend({
  estimator: z.enum(['maximum-likelihood', 'firth', 'tuned', 'lasso']).optional(),
  ridges: numbers.optional(),
});

export const storedAscent = z.object({
  model: storedLinear,
  overshot: z.boolean(),
  path: z
    .object({
      trace: z.object({ logLikelihood: float64s, iterations: int32s, weights: float64s }),
      frame: z.object({ origin: float64s, unit: float64s }),
    })
    .nullable(),
});

export const storedDraws = z
  .object({ names, chains: z.int(), length: z.int(), values: float64s })
  .refine((draws) => draws.values.length === draws.names.length * draws.chains * draws.length);

export const storedSampledLinear = storedLinear.omit({ weights: true }).extend({
  vectors: z.int(),
  thinned: float64s,
  spreads: float64s.optional(),
  run: z.object({ draws: storedDraws, divergences: z.int(), cutShort: z.int() }).nullable(),
});

export const storedNormal = z.object({
  space: z.object({
    columns: indexes,
    shares: numbers.nullable(),
    names,
    centers: numbers,
    scales: numbers,
    root: float64s,
  }),
  states: z.object({ groups: z.int(), size: z.int(), values: float64s }),
  draws: storedDraws.nullable(),
  gapFactors: z.array(z.object({ column: z.int(), factors: z.array(numbers).length(2) })).optional(),
});

export const storedMixture = storedNormal.extend({
  holdings: z.array(numbers),
  classShares: z.array(numbers),
});

export const storedCuts = z.object({
  columns: int32s,
  rules: int32s,
  gapsRight: bytes,
  sets: bytes,
  links: z.instanceof(Int16Array),
});

export const storedForest = storedShares.extend({
  calibration: z.object({ slope: z.number(), sharePower: z.number() }).optional(),
  trees: z.array(
    z.object({
      seed: z.int(),
      ...storedCuts.shape,
      voteStarts: z.union([z.instanceof(Uint16Array), int32s]),
      voteClasses: bytes,
      voteShares: z.instanceof(Float32Array),
    }),
  ),
});

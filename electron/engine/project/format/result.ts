import { z } from 'zod';
import { bytes, float64s, int32s, names } from '@shared/core/stored';
import { rankScores } from '@shared/metrics/ranking';
import { MODELS } from '@shared/models/registry';
import type { Result } from '@shared/validation/result';
import { insist, parse } from '../refusals';
import { storedParts } from './parts';
import { storedWarnings } from './work';

const outcome = { classes: names, positive: z.int().min(0) };

const [firstKind, ...otherKinds] = MODELS.map(({ id, version, input, stored }) =>
  z.object({
    kind: z.literal(id),
    version: z.int().min(0).max(version),
    ...outcome,
    preprocessing: input.stored,
    parameters: stored,
  }),
);
const pipeline = z.discriminatedUnion('kind', [firstKind, ...otherKinds]);

/** Numbers, and the warnings as they were worded. Scores and curves follow from the probabilities. */
const storedResult = z.object({
  fit: pipeline,
  folds: z.array(pipeline),
  parts: storedParts,
  scored: z.object({
    ...outcome,
    truth: int32s,
    probabilities: float64s,
    groups: int32s.nullable(),
    foldOf: int32s.optional(),
    weights: float64s.optional(),
  }),
  basis: z.enum(['training', 'held-out']),
  scoredRows: int32s,
  unseen: bytes,
  tradeoffs: z.array(
    z.object({
      positives: z.number(),
      low: float64s,
      high: float64s,
      found: float64s,
      alarms: float64s,
      heldOut: z.literal(true).optional(),
    }),
  ),
  unusedFeatures: names,
  warnings: storedWarnings,
  seconds: z.number(),
});

function allBelow(values: Int32Array, limit: number): boolean {
  return values.every((value) => value >= 0 && value < limit);
}

/** What of a result is stored, checked. It serves both ways, so that what is saved opens. */
export function checkedResult(value: unknown, tableRows: number): z.output<typeof storedResult> {
  const result = parse(storedResult, value, 'a result');
  const { scored, scoredRows, unseen } = result;
  const { classes, truth, probabilities } = scored;
  const rows = truth.length;
  insist(
    scoredRows.length === rows &&
      unseen.length === rows &&
      (scored.weights?.length ?? rows) === rows &&
      probabilities.length === rows * classes.length,
    'the parts of a result differ in length',
  );
  insist(allBelow(truth, classes.length), 'a result refers to a class that it does not have');
  insist(allBelow(scoredRows, tableRows), 'a result refers to a row that the table does not have');
  insist(probabilities.every(Number.isFinite), 'a result has a probability that is not a number');
  return result;
}

export function withRanking(result: z.output<typeof storedResult>, poll: () => void): Result {
  return { ...result, ranking: rankScores(result.scored, poll) };
}

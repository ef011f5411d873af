import { z } from 'zod';

const SHARE = 'The share of test rows must be between 0 and 1.';
const share = z.number(SHARE).gt(0, SHARE).lt(1, SHARE);
const FOLDS = 'Cross-validation needs a whole number of folds from 2 to 50.';
const SEED = 'The seed must be a whole number from 0 to 4,294,967,295.';

function probability(name: string): z.ZodNumber {
  const message = `The ${name} must be a probability from 0 to 1.`;
  return z.number(message).min(0, message).max(1, message);
}

const validationSchema = z.discriminatedUnion('plan', [
  z.object({ plan: z.literal('cv'), folds: z.int(FOLDS).min(2, FOLDS).max(50, FOLDS) }),
  z.object({ plan: z.literal('holdout'), share }),
  z.object({ plan: z.literal('ordered'), share }),
  z.object({ plan: z.literal('none') }),
]);
export type Validation = z.infer<typeof validationSchema>;

/** What to predict from what, and how to score it. One task serves all models. */
export const taskSchema = z.object({
  target: z.string(),
  classes: z.array(z.string()),
  /** Of two classes; null leaves it to Sepal, which takes the rarer. */
  positive: z.string().nullable(),
  features: z.array(z.string()),
  /** The level that a category's others are compared with, where it is not the commonest. */
  baselines: z.array(z.object({ feature: z.string(), level: z.string() })),
  missing: z.enum(['fill', 'drop']),
  validation: validationSchema,
  cutoff: probability('cut-off'),
  threshold: probability('threshold').nullable(),
  seed: z.int(SEED).min(0, SEED).max(0xffffffff, SEED),
});
export type Task = z.infer<typeof taskSchema>;

/** How probabilities become predictions. A change to it refits nothing. */
export type DecisionRule = Pick<Task, 'cutoff' | 'threshold'>;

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
  // The last rows are the test rows: of the file, or in the order of the date or number column `by`.
  z.object({ plan: z.literal('ordered'), share, by: z.string().optional() }),
  z.object({ plan: z.literal('none') }),
]);
export type Validation = z.infer<typeof validationSchema>;

const COST = 'A cost must be a number above 0, and at most 1,000,000,000,000.';
const cost = z.number(COST).gt(0, COST).max(1e12, COST);
const RECALL = 'The wanted recall must be above 0 and at most 1.';

const VALUE = 'A value must be a number within 1,000,000,000,000 of zero.';
const value = z.number(VALUE).min(-1e12, VALUE).max(1e12, VALUE);
const BUDGET = 'A budget must be a number of rows above 0, out of at least as many.';
const budgetRows = z.number(BUDGET).gt(0, BUDGET);

/** What one row is worth, by whether it is acted on (positive) and whether that was right (true). */
const outcomeValuesSchema = z.object({
  truePositive: value,
  falsePositive: value,
  falseNegative: value,
  trueNegative: value,
});
export type OutcomeValues = z.infer<typeof outcomeValuesSchema>;

const cutoffRuleSchema = z.discriminatedUnion('by', [
  z.object({ by: z.literal('costs'), miss: cost, alarm: cost }),
  z.object({ by: z.literal('recall'), recall: z.number(RECALL).gt(0, RECALL).max(1, RECALL) }),
  outcomeValuesSchema.extend({ by: z.literal('values') }),
  // Its values choose no row. They only say what the rows earn.
  z
    .object({
      by: z.literal('budget'),
      rows: budgetRows,
      outOf: budgetRows,
      values: outcomeValuesSchema.optional(),
    })
    .refine(({ rows, outOf }) => rows <= outOf, BUDGET),
]);
export type CutoffRule = z.infer<typeof cutoffRuleSchema>;
export type RowBudget = Extract<CutoffRule, { by: 'budget' }>;

/** A count says how many rows one stands for. A survey weight says how much of a population it does. */
const rowWeightsSchema = z.object({ column: z.string(), as: z.enum(['counts', 'survey']) });
export type RowWeights = z.infer<typeof rowWeightsSchema>;

/** What to predict from what, and how to score it. One task serves all models. */
export const taskSchema = z.object({
  target: z.string(),
  classes: z.array(z.string()),
  /** `classes` run from the lowest to the highest. */
  ordered: z.boolean().optional(),
  /** Of two classes; null leaves it to Sepal, which takes the one that says yes, or else the rarer. */
  positive: z.string().nullable(),
  features: z.array(z.string()),
  /** The level that a category's others are compared with, where it is not the commonest. */
  baselines: z.array(z.object({ feature: z.string(), level: z.string() })),
  /** `fill` is by regression on the other features, with a term for "missing". */
  missing: z.enum(['fill', 'median', 'drop']),
  validation: validationSchema,
  /** Rows that agree in this column stay in one fold, or on one side of a split. It is never a feature. */
  group: z.string().nullable(),
  /** Their column is never a feature, the target or the group. */
  weights: rowWeightsSchema.nullish(),
  cutoff: probability('cut-off'),
  /** How the cut-off is chosen from the training rows; null takes `cutoff`. */
  cutoffRule: cutoffRuleSchema.nullable(),
  threshold: probability('threshold').nullable(),
  seed: z.int(SEED).min(0, SEED).max(0xffffffff, SEED),
});
export type Task = z.infer<typeof taskSchema>;

/** How probabilities become predictions. A change to it refits nothing. */
export type DecisionRule = Pick<Task, 'cutoff' | 'threshold'>;

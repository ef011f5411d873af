import { z } from 'zod';
import { tableFileSchema } from './source';

export const FILTER_TESTS = ['is', 'is not', '<', '≤', '>', '≥', 'is missing', 'is not missing'] as const;

/** One change to the table as it was read. The file itself is never changed. */
export const stepSchema = z.discriminatedUnion('do', [
  /** Keeps the rows that pass. `value` is as typed: a level, a number, or a date. */
  z.object({ do: z.literal('filter'), column: z.string(), test: z.enum(FILTER_TESTS), value: z.string() }),
  /** Keeps the first of each set of identical rows. Rows may differ in the columns of `ignoring`, such as an ID. */
  z.object({ do: z.literal('distinct'), ignoring: z.array(z.string()).optional() }),
  /** `levels` become the one level `into`; with a `rest`, all the others become that one. */
  z.object({
    do: z.literal('merge'),
    column: z.string(),
    levels: z.array(z.string()),
    into: z.string(),
    rest: z.string().nullable(),
  }),
  /** These numbers stand for a missing value in this column. */
  z.object({ do: z.literal('missing'), column: z.string(), values: z.array(z.number()) }),
  /** A number column becomes a category: below the value, and from it upwards. */
  z.object({ do: z.literal('cut'), column: z.string(), at: z.number() }),
  /** The column is replaced by "log(NAME)" or, where it holds zeros, by "log(1 + NAME)". */
  z.object({ do: z.literal('log'), column: z.string(), plusOne: z.boolean() }),
  /** Adds the column `name`. The formula is as typed, but with each column's name spelled exactly. */
  z.object({ do: z.literal('formula'), name: z.string(), formula: z.string() }),
  /** Adds the category `name`. The cuts rise, and each starts a band. */
  z.object({ do: z.literal('bands'), column: z.string(), name: z.string(), cuts: z.array(z.number()) }),
  z.object({ do: z.literal('rename'), column: z.string(), name: z.string() }),
  /** Adds the file's rows below the table's. It comes before every other kind of step. */
  z.object({ do: z.literal('append'), file: tableFileSchema }),
  /** A left join. `other` is a column's name in the file; `column` and `name` are names in the table. */
  z.object({
    do: z.literal('join'),
    file: tableFileSchema,
    keys: z.array(z.object({ column: z.string(), other: z.string() })).min(1),
    columns: z.array(z.object({ other: z.string(), name: z.string() })),
  }),
]);
export type PreparingStep = z.infer<typeof stepSchema>;
export type StepOf<Kind extends PreparingStep['do']> = Extract<PreparingStep, { do: Kind }>;

/** Appends come first, so that every other step treats the rows of all files alike. */
export function countAppends(steps: readonly PreparingStep[]): number {
  return steps.filter((step) => step.do === 'append').length;
}

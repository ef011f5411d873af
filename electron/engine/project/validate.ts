import { z } from 'zod';
import { quote } from '@shared/core/format';
import { attemptNow } from '@shared/core/problem';
import { readingOptionsSchema } from '@shared/core/work/reading';
import { resolveSettings } from '@shared/core/work/settings';
import { workSchema, type Work } from '@shared/core/work/work';
import { findModel } from '@shared/models/registry';
import { isNumeric, type LabelColumn, type NumericColumn, type Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { storedParts } from './format/parts';
import { Flaw, insist } from './refusals';

const warningsSchema = z.array(z.object({ code: z.string(), message: z.string() }));
/** Not `z.array`, which would copy a million levels. */
const textsSchema = z.custom<string[]>(
  (list) => Array.isArray(list) && list.every((item) => typeof item === 'string'),
);
const nameSchema = z.string().min(1);

const tableSchema = z.object({
  name: nameSchema,
  hash: z.string(),
  rows: z.int().min(0),
  columns: z.array(
    z.discriminatedUnion('kind', [
      z.object({ kind: z.enum(['number', 'date']), name: nameSchema, values: z.instanceof(Float64Array) }),
      z.object({
        kind: z.enum(['category', 'text']),
        name: nameSchema,
        codes: z.instanceof(Int32Array),
        levels: textsSchema,
        values: z.never().optional(),
      }),
    ]),
  ),
  reading: readingOptionsSchema.extend({ format: z.string() }),
  warnings: warningsSchema,
});

const learnedSchema = z.object({
  encoding: z.object({
    codings: z.array(z.object({ kind: z.string() })),
    terms: z.array(z.object({ name: z.string(), source: z.int(), center: z.number(), scale: z.number() })),
  }),
  parameters: z.unknown(),
});

/** What all results have. A model's parameters are its own affair, and the checksums guard them. */
const resultSchema = learnedSchema.extend({
  parts: storedParts,
  folds: z.array(learnedSchema),
  scored: z.object({
    classes: textsSchema,
    positive: z.int(),
    truth: z.instanceof(Int32Array),
    probabilities: z.instanceof(Float64Array),
  }),
  basis: z.string(),
  scoredRows: z.instanceof(Int32Array),
  unseen: z.instanceof(Uint8Array),
  ranking: z.object({ logLoss: z.number(), brier: z.number(), curves: z.array(z.object({})) }),
  warnings: warningsSchema,
  seconds: z.number(),
});

export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const field = parsed.error.issues[0].path.join('.');
  throw new Flaw(field ? `${what} has no valid ${quote(field)}` : `${what} is missing`);
}

export const areDistinct = (names: string[]): boolean => new Set(names).size === names.length;

function allBelow(values: Int32Array, limit: number): boolean {
  return values.every((value) => value >= 0 && value < limit);
}

export function parseWork(value: unknown): Work {
  const work = parse(workSchema, value, 'the work');
  insist(areDistinct(work.models.map(({ id }) => id)), 'it lists a model twice');
  for (const { name, kind, settings } of work.models) {
    const resolved = attemptNow(() => resolveSettings(findModel(kind).settings, settings));
    if (resolved.ok) continue;
    throw new Flaw(`the model ${quote(name)} cannot be used (${resolved.problem.message})`);
  }
  return work;
}

function isSoundNumeric({ values }: NumericColumn, rows: number): boolean {
  return values.length === rows && !values.includes(Infinity) && !values.includes(-Infinity);
}

/** The order of levels is not checked, because the collation may change with Electron's version. */
function isSoundLabel({ codes, levels }: LabelColumn, rows: number): boolean {
  const occurs = new Uint8Array(levels.length);
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code < -1 || code >= levels.length) return false;
    if (code >= 0) occurs[code] = 1;
  }
  return codes.length === rows && !occurs.includes(0) && areDistinct(levels);
}

export function checkTable(value: unknown, poll: () => void): asserts value is Table {
  const { rows, columns } = parse(tableSchema, value, 'the table');
  insist(areDistinct(columns.map(({ name }) => name)), 'two columns have one name');
  for (const column of (value as Table).columns) {
    poll();
    const isSound = isNumeric(column) ? isSoundNumeric(column, rows) : isSoundLabel(column, rows);
    insist(isSound, `the column ${quote(column.name)} does not fit the table`);
  }
}

export function checkResult(value: unknown, tableRows: number): asserts value is Result {
  const { scored, scoredRows, unseen } = parse(resultSchema, value, 'a result');
  const { classes, truth, probabilities } = scored;
  const rows = truth.length;
  insist(
    scoredRows.length === rows && unseen.length === rows && probabilities.length === rows * classes.length,
    'the parts of a result differ in length',
  );
  insist(allBelow(truth, classes.length), 'a result refers to a class that it does not have');
  insist(allBelow(scoredRows, tableRows), 'a result refers to a row that the table does not have');
  insist(probabilities.every(Number.isFinite), 'a result has a probability that is not a number');
}

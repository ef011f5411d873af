import { z } from 'zod';
import { quote } from '@shared/core/format';
import { attemptNow } from '@shared/core/problem';
import { COLUMN_KINDS, DATE_ORDERS, ENCODINGS, QUOTINGS } from '@shared/core/work/reading';
import { resolveSettings } from '@shared/core/work/settings';
import { FILTER_TESTS } from '@shared/core/work/step';
import { furtherFiles, workSchema, type Work } from '@shared/core/work/work';
import { findModel } from '@shared/models/registry';
import { areDistinct, insist, Misfit, parse } from '../refusals';
/**
 * The work as a project stores it. The objects are strict, so that a choice which only a later Sepal knows is refused and
 * never dropped. `workSchema` checks the values.
 */

const [text, texts] = [z.string(), z.array(z.string())];

export const storedReading = z
  .strictObject({
    sheet: text,
    separator: text,
    quoting: z.enum(QUOTINGS),
    decimal: z.enum(['.', ',']),
    encoding: z.enum(ENCODINGS),
    headerRow: z.int(),
    dataRow: z.int(),
    missingMarkers: texts,
    mergeCase: texts,
    dateOrder: z.enum(DATE_ORDERS),
    names: z.array(z.strictObject({ column: text, name: text })),
    kinds: z.array(z.strictObject({ column: text, kind: z.enum(COLUMN_KINDS) })),
  })
  .partial();

const step = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('filter'), column: text, test: z.enum(FILTER_TESTS), value: text }),
  z.strictObject({ do: z.literal('distinct'), ignoring: texts.optional() }),
  z.strictObject({ do: z.literal('merge'), column: text, levels: texts, into: text, rest: text.nullable() }),
  z.strictObject({ do: z.literal('missing'), column: text, values: z.array(z.number()) }),
  z.strictObject({ do: z.literal('cut'), column: text, at: z.number() }),
  z.strictObject({ do: z.literal('log'), column: text, plusOne: z.boolean() }),
  z.strictObject({ do: z.literal('formula'), name: text, formula: text }),
  z.strictObject({ do: z.literal('bands'), column: text, name: text, cuts: z.array(z.number()) }),
  z.strictObject({ do: z.literal('rename'), column: text, name: text }),
]);

/** `source` is a place among the work's `sources`. */
const fileStep = z.discriminatedUnion('do', [
  z.strictObject({ do: z.literal('append'), source: z.int().min(1) }),
  z.strictObject({
    do: z.literal('join'),
    source: z.int().min(1),
    keys: z.array(z.strictObject({ column: text, other: text })),
    columns: z.array(z.strictObject({ other: text, name: text })),
  }),
]);

const storedSource = z.strictObject({ id: text, name: text, reading: storedReading });

const outcomeValues = z.strictObject({
  truePositive: z.number(),
  falsePositive: z.number(),
  falseNegative: z.number(),
  trueNegative: z.number(),
});

const task = z.strictObject({
  target: text,
  classes: texts,
  ordered: z.boolean().optional(),
  positive: text.nullable(),
  features: texts,
  baselines: z.array(z.strictObject({ feature: text, level: text })),
  missing: z.enum(['fill', 'median', 'drop']),
  validation: z.discriminatedUnion('plan', [
    z.strictObject({ plan: z.literal('cv'), folds: z.int() }),
    z.strictObject({ plan: z.literal('holdout'), share: z.number() }),
    z.strictObject({ plan: z.literal('ordered'), share: z.number(), by: text.optional() }),
    z.strictObject({ plan: z.literal('none') }),
  ]),
  group: text.nullable(),
  weights: z.strictObject({ column: text, as: z.enum(['counts', 'survey']) }).nullish(),
  cutoff: z.number(),
  cutoffRule: z
    .discriminatedUnion('by', [
      z.strictObject({ by: z.literal('costs'), miss: z.number(), alarm: z.number() }),
      z.strictObject({ by: z.literal('recall'), recall: z.number() }),
      outcomeValues.extend({ by: z.literal('values') }),
      z.strictObject({
        by: z.literal('budget'),
        rows: z.number(),
        outOf: z.number(),
        values: outcomeValues.optional(),
      }),
    ])
    .nullable(),
  threshold: z.number().nullable(),
  seed: z.int(),
});

const settings = z.record(text, z.union([z.number(), z.boolean(), text, z.null()]));

const term = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('interaction'), features: z.tuple([text, text]) }),
  z.strictObject({ kind: z.literal('spline'), feature: text, df: z.int() }),
  z.strictObject({ kind: z.literal('bands'), feature: text, count: z.int() }),
]);

const storedWork = z.strictObject({
  /** The first is the table that is analysed. Source `i` has the entry `sources/i` and the table `tables[i]`. */
  sources: z.tuple([storedSource], storedSource),
  steps: z.array(z.discriminatedUnion('do', [...step.options, ...fileStep.options])),
  task,
  models: z.array(
    z.strictObject({
      id: text,
      name: text,
      kind: text,
      settings,
      overlay: z.array(z.number()),
      without: texts.optional(),
      terms: z.array(term).optional(),
      copyOf: text.optional(),
      units: z.array(z.strictObject({ feature: text, per: z.number() })).optional(),
      recalibration: z
        .strictObject({
          shifts: z.array(z.number()),
          signature: text,
          file: text,
          hash: text,
          rows: z.int(),
          marks: z.array(z.number()),
        })
        .optional(),
    }),
  ),
  rankBy: text,
  predictor: text.optional(),
  /** The test table's place among the `sources`. */
  test: z.int().min(1).optional(),
  accepted: texts.optional(),
  report: z.strictObject({
    title: text,
    author: text,
    notes: text,
    paper: text,
    preset: text.optional(),
    sections: texts,
    segments: texts.optional(),
    without: texts,
  }),
});

export const storedWarnings = z.array(
  z.object({
    code: text,
    message: text,
    column: text.optional(),
    note: z.literal(true).optional(),
    remedy: z
      .object({
        label: text,
        settings: settings.optional(),
        term: term.optional(),
        task: task.partial().optional(),
        step: step.optional(),
        kind: z.object({ column: text, kind: z.enum(COLUMN_KINDS) }).optional(),
        mergeCase: texts.optional(),
      })
      .optional(),
  }),
);

export function workToStore({ source, reading, ...rest }: Work): z.input<typeof storedWork> {
  const files = furtherFiles(rest);
  const steps = rest.steps.map((step) => {
    if (!('file' in step)) return step;
    const { file, ...fields } = step;
    return { ...fields, source: files.indexOf(file) + 1 };
  });
  const further = files.map((file) => ({ ...file.source, reading: file.reading }));
  return { sources: [{ ...source, reading }, ...further], ...rest, steps, test: rest.test && files.length };
}

export function workFromStored(value: unknown): Work {
  const { sources, test, ...rest } = parse(storedWork, value, 'the work');
  const [first, ...files] = sources.map(({ reading, ...source }) => ({ source, reading }));
  const steps = rest.steps.map((step) => {
    if (!('source' in step)) return step;
    const { source, ...fields } = step;
    return { ...fields, file: files.at(source - 1) };
  });
  const work = parse(
    workSchema,
    { ...first, ...rest, steps, ...(test && { test: files.at(test - 1) ?? null }) },
    'the work',
  );
  const ids = furtherFiles(work).map(({ source }) => source.id);
  insist(
    areDistinct(ids) && ids.every((id, at) => id === files.at(at)?.source.id),
    'its steps do not match its sources',
  );
  insist(areDistinct(work.models.map(({ id }) => id)), 'it lists a model twice');
  for (const { name, kind, settings } of work.models) {
    const resolved = attemptNow(() => resolveSettings(findModel(kind).settings, settings));
    if (!resolved.ok)
      throw new Misfit(`the model ${quote(name)} cannot be used (${resolved.problem.message})`);
  }
  return work;
}

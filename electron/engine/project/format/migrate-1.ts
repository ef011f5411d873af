/** Turns what format 1 stored, which was a result as it lay in memory, into format 2. */
import { bisectLeft } from 'd3-array';
import { z } from 'zod';
import { names } from '@shared/core/stored';
import type { Work } from '@shared/core/work/work';
import { bitSet } from '@shared/numerics/arrays/bit-set';
import { parse } from '../refusals';
import { parametersFromFormat1, partsFromFormat1 } from './migrate-1-parts';

const [text, number] = [z.string(), z.number()];

const term = z.looseObject({
  feature: text,
  center: number,
  scale: number,
  source: z.int(),
  group: z.int().nullable(),
  range: z.tuple([number, number]),
});

const learned = z.object({
  encoding: z.object({
    codings: z.array(z.looseObject({ kind: text, feature: text, groups: names.optional() })),
    terms: z.array(term),
    constant: names,
    collinear: names,
  }),
  parameters: z.unknown(),
});
type Learned = z.infer<typeof learned>;

const oldForest = z.looseObject({
  trees: z.array(
    z.looseObject({ columns: z.instanceof(Int32Array), thresholds: z.instanceof(Float64Array) }),
  ),
});

const oldData = z.object({
  table: z.unknown(),
  results: z.array(
    z.object({
      model: text,
      result: learned
        .extend({
          folds: z.array(learned),
          parts: z.unknown(),
          scored: z.looseObject({ classes: names, positive: z.int() }),
        })
        .loose(),
    }),
  ),
});

function preprocessingOf({ codings, terms, constant, collinear }: Learned['encoding']) {
  const ranges = new Map(terms.map(({ feature, range }) => [feature, range]));
  return {
    codings: codings.map((coding) =>
      coding.kind === 'number' ? { ...coding, range: ranges.get(coding.feature) ?? [0, 0] } : coding,
    ),
    terms,
    constant,
    collinear,
    unused: codings.map(({ feature }) => feature).filter((feature) => !ranges.has(feature)),
  };
}

/** The largest value that is standardised to at most `threshold`, rounding included, so that no row changes sides. */
function inFileUnits(threshold: number, { center, scale }: z.infer<typeof term>): number {
  const reach = Math.abs(center) + scale * (Math.abs(threshold) + 1);
  let [low, high] = [-2 * reach, 2 * reach];
  for (let middle = 0; low < middle && middle < high; middle = (low + high) / 2) {
    if ((middle - center) * (1 / scale) > threshold) high = middle;
    else low = middle;
  }
  return low;
}

/** The trees cut the columns of a design matrix. The same cuts are made between bins, and among a category's levels. */
function binnedForest({ encoding, parameters }: Learned) {
  const { codings, terms } = encoding;
  const forest = parse(oldForest, parameters, 'a forest');
  const cuts = terms.map(() => new Set<number>());
  for (const { columns, thresholds } of forest.trees)
    columns.forEach((column, at) => cuts[column].add(thresholds[at]));
  const sorted = cuts.map((thresholds) => Float64Array.from(thresholds).sort());
  const sources = [...new Set(terms.map(({ source }) => source))];
  const columns = sources.map((source) => {
    const column = terms.findIndex((one) => one.source === source);
    return {
      source,
      edges:
        terms[column].group === null ? sorted[column].map((cut) => inFileUnits(cut, terms[column])) : null,
    };
  });
  const trees = forest.trees.map((tree) => {
    const sets: number[] = [];
    const rules = tree.columns.map((column, at) => {
      const { source, group, center, scale } = terms[column];
      const threshold = tree.thresholds[at];
      if (group === null) return 1 + bisectLeft(sorted[column], threshold);
      const start = sets.length;
      const bins = 1 + (codings[source].groups?.length ?? 0);
      sets.push(...bitSet(bins, (bin) => (Number(bin - 1 === group) - center) / scale > threshold));
      return ~start;
    });
    const moved = tree.columns.map((column) => sources.indexOf(terms[column].source));
    return {
      ...tree,
      columns: moved,
      rules,
      gapsRight: new Uint8Array(rules.length),
      sets: Uint8Array.from(sets),
    };
  });
  return { preprocessing: { ...preprocessingOf(encoding), columns }, parameters: { ...forest, trees } };
}

function pipelineOf(kind: string, fit: Learned) {
  if (kind === 'forest') return binnedForest(fit);
  const encoding =
    kind === 'majority' ? { codings: [], terms: [], constant: [], collinear: [] } : fit.encoding;
  return {
    preprocessing: preprocessingOf(encoding),
    parameters: parametersFromFormat1(kind, fit.parameters),
  };
}

export function workFromFormat1(value: unknown): unknown {
  const { source, reading, report, ...rest } = parse(
    z.looseObject({
      source: z.looseObject({}),
      reading: z.unknown(),
      report: z.looseObject({ sections: z.array(text) }),
    }),
    value,
    'the work',
  );
  // The section `models` held every model, and now holds the chosen one.
  const sections = report.sections.includes('models') ? [...report.sections, 'others'] : report.sections;
  return { sources: [{ ...source, reading }], report: { ...report, sections }, ...rest };
}

/** `savedBy` is a version of Sepal. Format 1 did not say which fitted a result, so that one stands for it. */
export function dataFromFormat1(value: unknown, { models }: Work, savedBy: string): unknown {
  const { table, results } = parse(oldData, value, 'the data');
  const version = savedBy === '0.1.0' ? 0 : 1;
  const migrated = results.map(({ model, result }) => {
    const kind = models.find(({ id }) => id === model)?.kind ?? '';
    const { classes, positive } = result.scored;
    const [fit, ...folds] = [result, ...result.folds].map((one) => ({
      kind,
      version,
      classes,
      positive,
      ...pipelineOf(kind, one),
    }));
    return { model, result: { ...result, fit, folds, parts: partsFromFormat1(result.parts) } };
  });
  return { tables: [table], results: migrated };
}

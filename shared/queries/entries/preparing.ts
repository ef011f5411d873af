import { z } from 'zod';
import { attempt, attemptNow } from '../../core/problem';
import { tableFileSchema } from '../../core/work/source';
import { stepSchema } from '../../core/work/step';
import { holdsRowsOf } from '../../monitor/shared-rows';
import { applySteps } from '../../prepare/apply';
import { numbersOf } from '../../prepare/columns';
import { bandCodes, MOST_BANDS, quantileCuts } from '../../prepare/steps/bands';
import { previewFormula } from '../../present/formula-preview';
import { findLevels, summariseTable } from '../../present/table-summary';
import { countCodes } from '../../table/classes';
import type { Table } from '../../table/table';
import { findColumn } from '../../task/dataset';
import { pooledQuery, query, type Context } from '../query';
import { index, text } from '../schemas/common';

/** In these queries, `step` is the place of the step that is being added or edited. */
export const tableBeforeStep = pooledQuery({
  args: { step: index },
  depends: ['table'],
  pool: 'quick',
  input: ({ table }, { step }) => ({
    table: table.asRead,
    steps: table.recipe.steps.slice(0, step),
    further: table.further,
  }),
  run: ({ table, steps, further }, host) => applySteps(table, steps, host.poll, further),
});

async function tableFor({ table, ask }: Context, step: number): Promise<Table> {
  return (step < table.recipe.steps.length && (await ask(tableBeforeStep, { step }))) || table.prepared;
}

export const summaryBeforeStep = pooledQuery({
  args: { step: index },
  depends: ['table'],
  pool: 'quick',
  input: (context, { step }) => tableFor(context, step),
  run: summariseTable,
});

export const levels = query({
  args: { step: index, column: text, search: text },
  depends: ['table'],
  run: async (context, { step, column, search }) =>
    findLevels(findColumn(await tableFor(context, step), column), search),
});

export const formulaPreview = pooledQuery({
  args: { step: index, formula: text },
  depends: ['table'],
  pool: 'quick',
  input: async (context, { step, formula }) => ({ table: await tableFor(context, step), formula }),
  run: ({ table, formula }, host) => previewFormula(table, formula, host.poll),
});

/** `cuts` are the cuts themselves, or the number of bands to cut at quantiles. */
export const bandsPreview = pooledQuery({
  args: { step: index, column: text, cuts: z.union([z.array(z.number()), z.int().min(2).max(MOST_BANDS)]) },
  depends: ['table'],
  pool: 'quick',
  input: async (context, { step, column, cuts }) => ({
    values: numbersOf(findColumn(await tableFor(context, step), column)),
    wanted: cuts,
  }),
  run({ values, wanted }) {
    const cuts = Array.isArray(wanted) ? wanted : quantileCuts(values, wanted);
    return { cuts, counts: countCodes(bandCodes(values, cuts), cuts.length + 1) };
  },
});

/** Where a file to append holds rows that the table, or the test table, has already. */
export const repeatedRows = pooledQuery({
  args: { step: index, file: tableFileSchema },
  depends: ['table', 'work'],
  pool: 'quick',
  input: async (context, { step, file }) => ({
    table: await tableFor(context, step),
    added: await context.readFile(file),
    test: context.work.test && (await context.readFile(context.work.test)),
    work: context.work,
  }),
  run({ table, added, test, work }, host) {
    if (holdsRowsOf(table, added, work, host.poll))
      return 'The table already holds most of these rows, so they would count twice.';
    return test && holdsRowsOf(added, test, work, host.poll)
      ? 'This file holds the rows of the test table. Once the models learn from them, it can no longer test the models.'
      : null;
  },
});

/** A file to append or join, as it is read. */
export const furtherFile = query({
  args: { file: tableFileSchema },
  depends: ['table'],
  run: ({ readFile }, { file }) =>
    attempt(async () => {
      const { rows, columns, reading, warnings } = await readFile(file);
      return { rows, names: columns.map(({ name }) => name), reading, warnings };
    }),
});

/** What a step on a further source would do, or why it cannot. */
export const fileStepPreview = pooledQuery({
  args: { step: index, wanted: stepSchema },
  depends: ['table'],
  pool: 'quick',
  input: async (context, { step, wanted }) =>
    'file' in wanted
      ? {
          table: await tableFor(context, step),
          wanted,
          further: { [wanted.file.source.id]: await context.readFile(wanted.file) },
        }
      : null,
  run: ({ table, wanted, further }, host) =>
    attemptNow(() => applySteps(table, [wanted], host.poll, further).removals?.at(-1)?.note),
});

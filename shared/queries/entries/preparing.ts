import { z } from 'zod';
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
  input: ({ table }, { step }) => ({ table: table.asRead, steps: table.recipe.steps.slice(0, step) }),
  run: ({ table, steps }, host) => applySteps(table, steps, host.poll),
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

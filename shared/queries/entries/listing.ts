import { z } from 'zod';
import { attempt } from '../../core/problem';
import { explainRows } from '../../explain/contributions/rows';
import { wholeList } from '../../predict/list';
import { predictTable } from '../../predict/predict';
import { readTypedRow } from '../../predict/predict-row';
import { orderList, pageOfList, summariseList } from '../../present/predictions';
import { LISTED_REASONS, reasonsFigure, wordReasons } from '../../present/reasons';
import { foldWarnings } from '../../present/warnings';
import { explainable, listOf } from '../lists';
import { pooledQuery, query } from '../query';
import { index, text, texts } from '../schemas/common';
import { listChoiceSchema, listedRowsSchema, rowWindowSchema } from '../schemas/engine';
import { unitChanges } from './monitoring';
import { predictor } from './predicting';
const listed = { model: text, rows: listedRowsSchema };

export const listSummary = query({
  args: listed,
  depends: ['result', 'decision'],
  async run(context, { model, rows }) {
    const list = await attempt(() => listOf(context, context.fitted, rows));
    if (!list.ok) return list;
    const isFile = typeof rows === 'object';
    const fileWarnings = isFile ? list.value?.table.warnings : undefined;
    const units = (isFile && (await context.ask(unitChanges, { model, rows }))) || [];
    const { basis } = context.fitted.result;
    return (
      list.value && {
        ok: true as const,
        value: { ...summariseList(list.value, foldWarnings(fileWarnings ?? [])), basis, units },
      }
    );
  },
});

export const listOrder = pooledQuery({
  args: { ...listed, choice: listChoiceSchema },
  depends: ['result', 'decision'],
  pool: 'quick',
  async input(context, { rows, choice }) {
    const list = await listOf(context, context.fitted, rows);
    return list && { list, choice };
  },
  run: ({ list, choice }, host) => orderList(list, choice, host.poll),
});

/** Its `key` tells which reasons belong with it. */
export const listPage = query({
  args: { ...listed, ...rowWindowSchema.shape, filter: listChoiceSchema.shape.filter },
  depends: ['result', 'decision'],
  async run(context, { model, rows, filter, ...view }) {
    const { fitted, ask } = context;
    const list = await listOf(context, fitted, rows);
    const order = await ask(listOrder, {
      model,
      rows,
      choice: { filter, sort: view.sort, search: view.search },
    });
    return list && order && { ...pageOfList(list, order, view), key: fitted.key };
  },
});

/** Only for the rows in view, which is what keeps a slow model's list live. */
export const listReasons = pooledQuery({
  args: { ...listed, positions: z.array(index).max(1_000) },
  depends: ['result', 'decision'],
  async input(context, { rows, positions }) {
    const { fitted, work } = context;
    const list = await listOf(context, fitted, rows);
    const present = positions.filter((at) => at < (list?.predictions.rows ?? 0));
    const source = list && (await explainable(context, fitted, list, Int32Array.from(present)));
    return source && { source, present, task: work.task, key: fitted.key };
  },
  run: ({ source, present, task, key }, host) => ({
    key,
    rows: Array.from(explainRows(source, host.poll), (row) => ({
      position: present[row.row],
      reasons: wordReasons(source, row, LISTED_REASONS),
      figure: reasonsFigure(source, row, task),
    })),
  }),
});

export const rowReasons = pooledQuery({
  args: { model: text, cells: texts },
  depends: ['result', 'decision'],
  pool: 'quick',
  async input(context, { model, cells }) {
    const found = await context.ask(predictor, { model });
    if (!found) return null;
    const { table } = readTypedRow(found.inputs, cells);
    const list = wholeList(
      found.fit,
      table,
      predictTable(found, table, () => {}),
    );
    const source = await explainable(context, context.fitted, list, Int32Array.of(0));
    return source && { source, task: context.work.task };
  },
  run: ({ source, task }, host) =>
    Array.from(explainRows(source, host.poll), (row) => reasonsFigure(source, row, task)).at(0),
});

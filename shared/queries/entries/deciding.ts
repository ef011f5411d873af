import { formatCount, quote } from '../../core/format';
import { Problem } from '../../core/problem';
import { judgeDecisions } from '../../explain/decisions';
import { findSegments, findWorstSegment } from '../../explain/segments';
import { statedValues } from '../../metrics/outcome-values';
import { mostHaveUnseenGap } from '../../predict/flags';
import { nameClass } from '../../present/explain/chance';
import { viewDecisions } from '../../present/explain/decisions';
import { describeLikeliest } from '../../present/explain/likeliest';
import { describeWorse, settingOf, viewSegments } from '../../present/explain/segments';
import { findColumn } from '../../task/dataset';
import { listOf } from '../lists';
import { pooledQuery, query } from '../query';
import { index, text } from '../schemas/common';
import { listedRowsSchema } from '../schemas/engine';

/** Null with more than two classes. */
export const decisions = pooledQuery({
  args: { model: text },
  depends: ['result', 'decision'],
  pool: 'quick',
  input: ({ fitted: { result, rule }, work: { task } }) =>
    result.scored.classes.length === 2
      ? {
          scored: result.scored,
          rule,
          aim: task.cutoffRule,
          setting: settingOf(task, result.scored, result.basis),
        }
      : null,
  run({ scored, rule, aim, setting }) {
    const numbers = judgeDecisions(scored, rule, statedValues(aim));
    return { numbers, view: viewDecisions(numbers, aim, setting), cutoff: rule.cutoff };
  },
});

/** What the `top` rows of a list should hold. Null where the held-out rows cannot speak for them. */
export const topOutlook = query({
  args: { model: text, rows: listedRowsSchema, top: index },
  depends: ['result', 'decision'],
  async run(context, { model, rows, top }) {
    const {
      fitted,
      work: { task },
      ask,
    } = context;
    if (fitted.result.basis === 'training' || fitted.result.fit.shifts || task.weights) return null;
    const [list, judged] = await Promise.all([listOf(context, fitted, rows), ask(decisions, { model })]);
    if (!list || !judged || mostHaveUnseenGap(list.predictions.flags)) return null;
    const total = list.predictions.rows;
    const taken = Math.min(top, total);
    const name = nameClass(list.classes[list.positive], task);
    const finds = describeLikeliest(judged.numbers, { taken, total }, name, statedValues(task.cutoffRule));
    const lead = rows === 'scored' ? 'The' : 'If these rows are like the held-out ones, the';
    const marked = list.predictions.counts[list.positive];
    const aside =
      task.cutoffRule?.by === 'budget' && rows !== 'scored' && marked !== taken
        ? ` The cut-off is the same for every file, and here marks ${formatCount(marked)}.`
        : '';
    return { sentence: `${lead} top ${formatCount(taken)} hold ${finds}.${aside}` };
  },
});

export const segments = pooledQuery({
  args: { model: text, column: text },
  depends: ['table', 'result', 'decision'],
  input({ fitted: { result, rule }, table, work: { task } }, { column }) {
    if (column === task.target)
      throw new Problem('bad-segments', `${quote(column)} is the target. Divide the rows by another column.`);
    return {
      all: { scored: result.scored, rows: result.scoredRows },
      column: findColumn(table.prepared, column),
      rule,
      setting: settingOf(task, result.scored, result.basis),
    };
  },
  run({ all, column, rule, setting }, host) {
    const numbers = findSegments(all, column, rule, host.poll);
    return { numbers, view: viewSegments(column.name, numbers, setting) };
  },
});

/** Among the segments of all the features. `worst` is null where none is clearly served worse. */
export const worstSegment = pooledQuery({
  args: { model: text },
  depends: ['result'],
  input: ({ dataset, fitted: { result }, work }) => ({
    all: { scored: result.scored, rows: result.scoredRows },
    columns: dataset.features,
    setting: settingOf(work.task, result.scored, result.basis),
  }),
  run({ all, columns, setting }, host) {
    const worst = findWorstSegment(all, columns, host.poll);
    return { worst: worst && { column: worst.column, sentence: describeWorse(worst, setting) } };
  },
});

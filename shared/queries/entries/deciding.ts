import { quote } from '../../core/format';
import { Problem } from '../../core/problem';
import type { Task } from '../../core/work/task';
import { judgeDecisions } from '../../explain/decisions';
import { findSegments, findWorstSegment } from '../../explain/segments';
import { valuesOf } from '../../metrics/outcome-values';
import { viewDecisions } from '../../present/explain/decisions';
import { describeWorse, viewSegments, type Setting } from '../../present/explain/segments';
import { findColumn } from '../../task/dataset';
import type { Result } from '../../validation/result';
import { pooledQuery } from '../query';
import { text } from '../schemas/common';

function settingOf({ target }: Task, { scored: { classes, positive }, basis }: Result): Setting {
  return { target, classes, positive: classes.length === 2 ? classes[positive] : null, basis };
}

/** Null with more than two classes. */
export const decisions = pooledQuery({
  args: { model: text },
  depends: ['result', 'decision'],
  pool: 'quick',
  input: ({ fitted: { result, rule }, work: { task } }) =>
    result.scored.classes.length === 2
      ? { scored: result.scored, rule, aim: task.cutoffRule, setting: settingOf(task, result) }
      : null,
  run({ scored, rule, aim, setting }) {
    const numbers = judgeDecisions(scored, rule, valuesOf(aim));
    return { numbers, view: viewDecisions(numbers, aim, setting), cutoff: rule.cutoff };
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
      setting: settingOf(task, result),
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
    setting: settingOf(work.task, result),
  }),
  run({ all, columns, setting }, host) {
    const worst = findWorstSegment(all, columns, host.poll);
    return { worst: worst && { column: worst.column, sentence: describeWorse(worst, setting) } };
  },
});

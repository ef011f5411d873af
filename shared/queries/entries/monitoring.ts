import { attempt, unwrap, type Outcome } from '../../core/problem';
import { judgeDecisions } from '../../explain/decisions';
import { findSegments } from '../../explain/segments';
import { resolveDecision } from '../../metrics/cutoff';
import { evaluate } from '../../metrics/metrics';
import { statedValues } from '../../metrics/outcome-values';
import { findDrift } from '../../monitor/drift';
import { labelRows, lacksOutcome } from '../../monitor/labelled-rows';
import { learnedRows } from '../../monitor/overlap';
import { fitSignature, marksOf } from '../../monitor/recalibration';
import { testModel, type TestedModel } from '../../monitor/test-model';
import { trainingFields } from '../../monitor/training-fields';
import { findUnitChanges } from '../../monitor/unit-changes';
import { everyRow } from '../../prepare/rows';
import { viewDecisions } from '../../present/explain/decisions';
import { settingOf, viewSegments } from '../../present/explain/segments';
import { viewDrift } from '../../present/monitor/drift-view';
import { viewTest, type TestEntry } from '../../present/monitor/test-view';
import { findColumn } from '../../task/dataset';
import { withOwnTerms } from '../../task/own-terms';
import { wholeTable } from '../lists';
import { pooledQuery, query, type Context, type Fitted } from '../query';
import { text, texts } from '../schemas/common';
import { newRowsSchema } from '../schemas/engine';
import { comparison } from './comparing';
import { importance } from './explaining';
import { predictor } from './predicting';

const onFile = { model: text, rows: newRowsSchema };

/** What is wrong with a file is an answer. An edit that cancels the question is none. */
async function refusable<Value>(work: () => Promise<Value>): Promise<Outcome<Value>> {
  const outcome = await attempt(work);
  if (!outcome.ok && outcome.problem.code === 'cancelled') unwrap(outcome);
  return outcome;
}

export const unitChanges = pooledQuery({
  args: onFile,
  depends: ['result'],
  pool: 'quick',
  async input(context, { model, rows }) {
    const inputs = (await context.ask(predictor, { model }))?.inputs.map(({ name }) => name) ?? [];
    const training = (await wholeTable(context)).columns.filter(({ name }) => inputs.includes(name));
    return { training, table: (await context.predictFile(context.fitted, rows)).table };
  },
  run: ({ training, table }, host) => findUnitChanges(training, table, host.poll),
});

/** Rows without an outcome often differ from the others, so either both tables are taken without them, or neither is. */
export const drift = pooledQuery({
  args: onFile,
  depends: ['result'],
  async input({ table, dataset, fitted, predictFile, ask }, { model, rows }) {
    const { features } = (await predictFile(fitted, rows)).predictions;
    const outcome = await refusable(() => ask(labelledRows, { rows }));
    const labelled = outcome.ok ? outcome.value : null;
    const isScored = labelled !== null && labelled.overlap.rows >= labelled.table.rows / 2;
    const scored =
      isScored && Int32Array.from(new Set(labelled.rows), (row) => labelled.table.sourceRows?.[row] ?? row);
    return {
      dataset,
      isScored,
      old: isScored ? learnedRows(dataset) : everyRow(table.prepared),
      found: scored ? { ...features, index: scored } : features,
      importance: fitted.kind.guesses ? null : await ask(importance, { model }),
    };
  },
  run({ dataset, isScored, old, found, importance }, host) {
    const numbers = findDrift(dataset, old, found, importance, host.poll);
    return { numbers, view: viewDrift(numbers, found.index.length, isScored) };
  },
});

export const fieldsOfTraining = pooledQuery({
  args: {},
  depends: ['task'],
  input: async (context) => ({
    whole: await wholeTable(context),
    work: context.work,
    further: context.table.further,
  }),
  run: ({ whole, work, further }, host) => trainingFields(whole, work.steps, further, work.task, host.poll),
});

/** `reading` is all that it took to read the file. */
export const labelledRows = pooledQuery({
  args: { rows: newRowsSchema },
  depends: ['task'],
  async input({ table: { prepared, further }, work: { steps, task }, dataset, readLabelled, ask }, { rows }) {
    const fields = await ask(fieldsOfTraining, {});
    const read = fields && (await readLabelled(rows, fields));
    if (!fields || !read) throw lacksOutcome(rows.source.name, task.target);
    const table = { ...read.table, name: rows.source.name };
    return { preparation: { fields, steps, further, task, prepared, dataset }, table, reading: read.options };
  },
  run: ({ preparation, table, reading }, host) => ({ ...labelRows(preparation, table, host.poll), reading }),
});

export const testedModel = pooledQuery({
  args: onFile,
  depends: ['result', 'decision'],
  async input({ fitted: { model, result, rule }, ask }, { rows }) {
    const labelled = await ask(labelledRows, { rows });
    const { fit, scored, basis } = result;
    return labelled && { model: { fit, scored, basis, rule, recalibration: model.recalibration }, labelled };
  },
  run: ({ model, labelled }, host) => testModel(model, labelled, host.poll),
});

function viewOf(
  { result, unshifted, evaluation }: Fitted,
  { work }: Context,
  tested: TestedModel,
  file: string,
) {
  const { scored, ranking, basis } = unshifted?.result ?? result;
  const { metrics } = unshifted
    ? evaluate(scored, ranking, resolveDecision(unshifted.result, work.task))
    : evaluation;
  const view = viewTest(tested, file, { metrics, ranking, basis }, work.task);
  return { ...view, verdict: tested.holding.verdict, isJudged: tested.obstacle === null };
}

/** With what it takes to keep the file as the test table, and to recalibrate on it where that would help. */
export const fileScores = query({
  args: onFile,
  depends: ['result', 'decision'],
  run: (context, { model, rows }) =>
    refusable(async () => {
      const { fitted, dataset, work, ask } = context;
      const [tested, labelled] = [await ask(testedModel, { model, rows }), await ask(labelledRows, { rows })];
      if (!tested || !labelled) throw new Error('A fitted model can be tested');
      const { table, reading, overlap } = labelled;
      const recalibration = tested.shifts && {
        shifts: tested.shifts,
        signature: fitSignature(
          context.table.prepared,
          withOwnTerms(dataset, fitted.model),
          fitted.model,
          fitted.members,
        ),
        file: table.name,
        hash: table.hash,
        rows: overlap.rows,
        marks: marksOf(labelled),
      };
      const columns = table.columns.map(({ name }) => name).filter((name) => name !== work.task.target);
      return { view: viewOf(fitted, context, tested, table.name), columns, reading, recalibration };
    }),
});

/** Null with more than two classes, or where the file has rows of only one. */
export const fileDecisions = pooledQuery({
  args: onFile,
  depends: ['result', 'decision'],
  async input({ fitted: { rule }, work: { task }, ask }, args) {
    const scored = (await ask(testedModel, args))?.scored;
    return scored?.classes.length === 2 && new Set(scored.truth).size === 2 ? { scored, rule, task } : null;
  },
  run: ({ scored, rule, task }) =>
    viewDecisions(
      judgeDecisions(scored, rule, statedValues(task.cutoffRule)),
      task.cutoffRule,
      settingOf(task, scored, 'new'),
    ),
});

export const fileSegments = pooledQuery({
  args: { ...onFile, column: text },
  depends: ['result', 'decision'],
  async input({ fitted: { rule }, work: { task }, ask }, { model, rows, column }) {
    const [tested, labelled] = [await ask(testedModel, { model, rows }), await ask(labelledRows, { rows })];
    if (!tested || !labelled) return null;
    return {
      all: { scored: tested.scored, rows: labelled.rows },
      column: findColumn(labelled.table, column),
      rule,
      task,
    };
  },
  run({ all, column, rule, task }, host) {
    const numbers = findSegments(all, column, rule, host.poll);
    return { numbers, view: viewSegments(column.name, numbers, settingOf(task, all.scored, 'new')) };
  },
});

/** Every ranked model on one file, which is the task's test table unless another is given. */
export const testScores = query({
  args: { rows: newRowsSchema.optional(), without: texts.optional() },
  depends: ['results', 'ranking', 'work'],
  async run({ work, ask }, { rows = work.test, without }): Promise<TestEntry[] | null> {
    if (!rows) return null;
    const entries: TestEntry[] = [];
    for (const { id, name } of (await ask(comparison, { without }))?.view.ranked ?? []) {
      const found = await ask(fileScores, { model: id, rows });
      if (found) entries.push({ id, name, view: found.ok ? { ok: true, value: found.value.view } : found });
    }
    return entries;
  },
});

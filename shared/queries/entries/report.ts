import { sort } from 'd3-array';
import { sentences } from '../../core/format';
import type { Warning } from '../../core/problem';
import { resolveSettings } from '../../core/work/settings';
import { activeTerms, describeOwnTerms, ownFeatures } from '../../core/work/term';
import type { Model, Work } from '../../core/work/work';
import { infoOf } from '../../models/registry';
import { describeRecalibration } from '../../monitor/recalibration';
import { isEarlierVersion } from '../../pipeline/pipeline';
import { readByStep } from '../../prepare/kinds';
import { termsOf } from '../../preprocess/design/encoding';
import { firstChoice, viewNormals } from '../../present/figures/normals';
import { samplerFigures } from '../../present/figures/sampler';
import { testGrid } from '../../present/monitor/test-view';
import { abridged } from '../../present/odds/ratios';
import { abbreviated } from '../../present/report/abbreviations';
import { describeTermMethods } from '../../present/report/methods';
import {
  roomOf,
  type ReportedModel,
  type ReportedTest,
  type ReportSnapshot,
} from '../../present/report/snapshot';
import { viewResult } from '../../present/result-view';
import type { TableSummary } from '../../present/table-summary';
import { concerning, unanswered } from '../../present/warnings';
import { whySkipped } from '../../validation/budget';
import { query, type Context, type Fitted } from '../query';
import { comparison, missedClass } from './comparing';
import { decisions, segments, worstSegment } from './deciding';
import { drivers } from './explaining';
import { byClass, keyFrames } from './exploring';
import { drift, labelledRows, testScores } from './monitoring';
import { oddsRatios } from './odds';
import { confusionRanges } from './results';

/** With more, the table of the features by class would not fit across a page. */
const MOST_TABLED_CLASSES = 7;
const MOST_CURVES = 8;
/** Of the percentiles. */
const TOP_FIFTH = 20;

/** The parts that take time are worked out only for a report that shows them. */
async function reportModel(
  fitted: Fitted,
  isChosen: boolean,
  { work, table, ask }: Context,
): Promise<ReportedModel> {
  const { model, kind, result, overlay, evaluation } = fitted;
  const { posterior, normals } = result.parts;
  const { sections } = work.report;
  const room = roomOf(work.report);
  const isShown = sections.includes(isChosen ? 'models' : 'others');
  const isDiagnosed = sections.includes('diagnostics') && (isChosen || isShown);
  const own = { model: model.id };
  const [frames, ranges, odds] = await Promise.all([
    isDiagnosed ? ask(keyFrames, own) : null,
    isShown ? ask(confusionRanges, own) : null,
    isShown ? ask(oddsRatios, own) : null,
  ]);
  return {
    model,
    info: infoOf(kind),
    method: sentences(
      kind.method?.(resolveSettings(kind.settings, model.settings), result.fit.parameters) ?? kind.summary,
      model.recalibration && describeRecalibration(model.recalibration, result.fit),
    ),
    ownTerms: describeOwnTerms(work.task.features, model),
    termMethods: describeTermMethods(
      activeTerms(work.task.features, model),
      termsOf(result.fit.preprocessing),
      table.prepared.columns.flatMap(({ kind, name }) => (kind === 'date' ? name : [])),
    ),
    result: viewResult(result, overlay, { ...room, effects: MOST_CURVES }),
    earlier: isEarlierVersion(result.fit),
    evaluation,
    sampler: posterior && samplerFigures(posterior, null),
    normals: normals && viewNormals(normals, firstChoice(normals)),
    keyFrames: frames,
    ranges,
    odds: odds && abridged(odds, room.coefficients),
  };
}

/** The comparison's own caveat is of the recommended model, which the report may not follow. */
async function reportMissedClass(fitted: Fitted | undefined, { work, ask }: Context): Promise<string | null> {
  if (!fitted || work.task.cutoffRule) return null;
  return (await ask(missedClass, { model: fitted.model.id }))?.caveat?.finding ?? null;
}

type Explanations = Pick<ReportSnapshot, 'drivers' | 'decisions' | 'worstSegment' | 'segments'>;

/** The user's choice, or else the column of the worst segment. A journal always has one. */
function segmentedColumns(
  { report, task }: Work,
  { columns }: TableSummary,
  worst: string | undefined,
): string[] {
  const chosen = columns.filter(({ name }) => name !== task.target && report.segments?.includes(name));
  if (chosen.length > 0) return chosen.map(({ name }) => name);
  if (worst !== undefined) return [worst];
  const category = columns.find(({ name, kind }) => kind === 'category' && task.features.includes(name));
  return report.preset === 'journal' ? [category?.name ?? task.features[0]] : [];
}

async function explainModel(
  fitted: Fitted | undefined,
  { work, table, ask }: Context,
): Promise<Explanations> {
  if (!fitted || fitted.kind.guesses)
    return { drivers: null, decisions: null, worstSegment: null, segments: [] };
  const own = { model: fitted.model.id };
  const [driving, decided, found] = await Promise.all([
    ask(drivers, own),
    ask(decisions, own),
    ask(worstSegment, own),
  ]);
  const columns = segmentedColumns(work, table.summary, found?.worst?.column);
  const divided = await Promise.all(columns.map((column) => ask(segments, { ...own, column })));
  return {
    drivers: driving,
    decisions: decided && {
      ...decided.view,
      auc: decided.numbers.auc,
      calibration: decided.numbers.calibration,
      rate: decided.numbers.positives / decided.numbers.rows,
      topRate: decided.numbers.percentiles[TOP_FIFTH].found / ((decided.numbers.rows * TOP_FIFTH) / 100),
    },
    worstSegment: found?.worst?.sentence ?? null,
    segments: divided.flatMap((found) => found?.view ?? []),
  };
}

async function reportTest(fitted: Fitted | undefined, { work, ask }: Context): Promise<ReportedTest | null> {
  const { test: rows, report } = work;
  const entries = fitted && (await ask(testScores, { without: report.without }));
  const own = entries?.find(({ id }) => id === fitted?.model.id);
  if (!rows || !entries || !own) return null;
  const [labelled, drifted] = own.view.ok
    ? [await ask(labelledRows, { rows }), await ask(drift, { model: own.id, rows })]
    : [];
  return {
    file: rows.source.name,
    hash: labelled?.table.hash ?? null,
    own: own.view,
    grid: testGrid(entries),
    drift: drifted?.view ?? null,
  };
}

/** Without the warnings that were answered, or that are about a column which no reported model rests on. */
function reportedSummaries(
  reported: Fitted[],
  { work, table, taskSummary }: Context,
): Pick<ReportSnapshot, 'table' | 'taskSummary'> {
  const { task, steps } = work;
  const features = reported.flatMap(({ model }) => ownFeatures(task.features, model));
  const roles = [
    task.target,
    task.group,
    task.weights?.column,
    'by' in task.validation && task.validation.by,
  ];
  const named = [...features, ...roles.flatMap((name) => name || [])];
  const used = [...named, ...steps.flatMap((step) => readByStep(step))];
  const trimmed = <Summary extends { warnings: Warning[] }>(
    summary: Summary,
    columns: string[],
  ): Summary => ({
    ...summary,
    warnings: concerning(unanswered(summary.warnings, work), columns),
  });
  return { table: trimmed(table.summary, used), taskSummary: trimmed(taskSummary, named) };
}

export const report = query({
  args: {},
  depends: ['results', 'overlays', 'checks', 'work'],
  async run(context): Promise<ReportSnapshot> {
    const { work, results, ask } = context;
    const { report, task, steps, reading, predictor } = work;
    const isTicked = ({ id }: Model): boolean => !report.without.includes(id);
    const isFitted = ({ id }: Model): boolean => results.some(({ model }) => model.id === id);
    const isSkipped = ({ kind }: Model): boolean =>
      Boolean(context.dataset && whySkipped(context.dataset, kind));
    const names = (test: (model: Model) => boolean): string[] =>
      work.models.filter(test).map(({ name }) => name);
    const view = (await ask(comparison, { without: report.without }))?.view ?? null;
    const ranked = view?.ranked.flatMap(({ id }) => results.filter(({ model }) => model.id === id)) ?? [];
    const chosenFirst = sort(ranked, ({ model }) => Number(model.id !== predictor));
    const tables = report.sections.includes('data') && task.classes.length <= MOST_TABLED_CLASSES;
    const [tabled, explanations, models] = await Promise.all([
      tables ? ask(byClass, { most: roomOf(report).features }) : null,
      explainModel(chosenFirst.at(0), context),
      Promise.all(chosenFirst.map((fitted, at) => reportModel(fitted, at === 0, context))),
    ]);
    return abbreviated({
      options: report,
      task,
      steps,
      reading,
      ...reportedSummaries(ranked, context),
      byClass: tabled,
      comparison: view,
      ...explanations,
      test: await reportTest(chosenFirst.at(0), context),
      models,
      missedClass: await reportMissedClass(chosenFirst.at(0), context),
      passedOver:
        names((model) => model.id === predictor && !(isTicked(model) && isFitted(model))).at(0) ?? null,
      unfitted: names((model) => isTicked(model) && !isFitted(model) && !isSkipped(model)),
      excluded: names((model) => !isTicked(model) && isFitted(model)),
      date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }),
    });
  },
});

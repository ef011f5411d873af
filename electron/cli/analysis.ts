import { randomUUID } from 'node:crypto';
import { checkData } from '@shared/checks/check-data';
import { quote } from '@shared/core/format';
import { Problem, unwrap, type Warning } from '@shared/core/problem';
import { defaultSettings, type Settings } from '@shared/core/work/settings';
import { isProject, startWork, type RankBy, type Work } from '@shared/core/work/work';
import type { ModelInfo } from '@shared/models/model';
import { findModel } from '@shared/models/registry';
import { applySteps } from '@shared/prepare/apply';
import type { ComparisonView } from '@shared/present/comparison';
import type { TestEntry } from '@shared/present/monitor/test-view';
import type { Context, Fitted } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import { selectDataset, type Dataset } from '@shared/task/dataset';
import { withinBudget, type Skipped } from '@shared/validation/budget';
import { needsCutoffFolds } from '@shared/validation/cutoff-folds';
import { writeProject } from '../engine/project/project-file';
import { Pool } from '../engine/threads/pool';
import { Workspace } from '../engine/workspace/workspace';
import { unitsFromFlags } from './odds';
import { fitWithProgress } from './progress';
import type { ReadFile } from './reading-flags';
import { sourceNotes, sourcesFromFlags, type SourceFlags } from './source-flags';
import { formulaNotes, stepsFromFlags, type StepFlags } from './step-flags';
import type { TaskFlags } from './task-flags';
import { leftOutNotes, taskFromFlags } from './task-from-flags';
import { termsFromFlags } from './term-flags';
import { fileAt } from './test';
import { openWorkspace } from './workspace';

export interface AnalysisFlags extends TaskFlags, StepFlags, SourceFlags {
  save?: string;
  test?: string;
  rankBy?: RankBy;
}

/** A file with its task and its fits: what `fit` and `compare` have in common. */
export interface Analysis extends Context {
  file: ReadFile;
  dataset: Dataset;
  warnings: Warning[];
  failed: { kind: string; problem: Warning }[];
  skipped: Skipped[];
  /** With `--test`. */
  tests: TestEntry[];
}

/** With `others`, the kinds within the budget are fitted too. */
export interface Wanted {
  /** `terms` and `units` are as typed. */
  models: { kind: ModelInfo; settings: Settings; terms?: string[]; units?: string[] }[];
  others?: boolean;
}

/** Checked before any fitting; it also keeps a slip from overwriting the table itself. */
export function checkProjectName(save: string | undefined): void {
  if (save !== undefined && !isProject(save))
    throw new Problem('bad-name', `A project's name ends in .sepal, and ${quote(save)} does not.`);
}

/** A model that is only skipped has a note for its problem. */
export function failuresOf({ status, plan }: Workspace): Analysis['failed'] {
  return status.models.flatMap(({ state }, index) =>
    state.is === 'failed' || state.is === 'skipped'
      ? [{ kind: plan.work.models[index].kind, problem: state.problem }]
      : [],
  );
}

/** Fits the models, and saves those that succeed if `--save` asks for it. Throws where none does. */
export async function analyse(
  file: ReadFile,
  flags: AnalysisFlags,
  wanted: Wanted,
  pool: Pool,
): Promise<Analysis> {
  checkProjectName(flags.save);
  const { reading } = file;
  const { steps: first, further, paths } = await sourcesFromFlags(file.table, flags);
  const combined = applySteps(file.table, first, () => {}, further);
  const later = stepsFromFlags(combined, flags);
  const steps = [...first, ...later];
  const table = applySteps(combined, later, () => {});
  const task = taskFromFlags(table, flags);
  const unmet = task.ordered ? undefined : wanted.models.find(({ kind }) => kind.needsOrder);
  if (unmet)
    throw new Problem(
      'not-ordered',
      `${unmet.kind.label} needs three or more classes that have an order. If these have one, add --ordered.`,
    );
  const budgeted = wanted.others
    ? withinBudget(selectDataset(table, task), needsCutoffFolds(task))
    : { models: [], skipped: [] };
  const others = budgeted.models
    .map(findModel)
    .filter(({ id }) => !wanted.models.some(({ kind }) => kind.id === id));
  const chosen: Wanted['models'] = [
    ...wanted.models,
    ...others.map((kind) => ({ kind, settings: defaultSettings(kind.settings) })),
  ];
  const models = chosen.map(({ kind, settings, terms, units }) => ({
    id: randomUUID(),
    name: kind.label,
    kind: kind.id,
    settings,
    overlay: [],
    ...(terms && { terms: termsFromFlags(terms, task.features) }),
    ...(units && { units: unitsFromFlags(units, table, task.features) }),
  }));
  const work = startWork({ source: { id: randomUUID(), name: table.name }, reading, steps }, task, models);
  const space = await openWorkspace(
    { ...work, rankBy: flags.rankBy ?? work.rankBy },
    file.table,
    further,
    pool,
  );
  const dataset = unwrap(space.plan.task.dataset);
  const warnings = [
    ...table.warnings,
    ...sourceNotes(table, further),
    ...formulaNotes(table),
    ...leftOutNotes(table, task, flags),
    ...checkData(table, task, dataset, () => {}),
    ...dataset.warnings,
  ];

  await fitWithProgress(space);
  const { context, project } = space;
  const failed = failuresOf(space);
  if (context.results.length === 0) throw new Problem(failed[0].problem.code, failed[0].problem.message);
  const rows = flags.test === undefined ? undefined : fileAt(flags.test);
  const tests = (await context.ask(QUERIES.testScores, { rows })) ?? [];
  for (const { view } of tests) unwrap(view);
  if (flags.save !== undefined) {
    const fitted: Work = { ...project.work, models: context.results.map(({ model }) => model) };
    const labelled = rows && (await context.ask(QUERIES.labelledRows, { rows }));
    if (rows && labelled) {
      fitted.test = { source: { id: randomUUID(), name: rows.source.name }, reading: labelled.reading };
      further[fitted.test.source.id] = await context.readFile({ ...rows, reading: labelled.reading });
      paths.push(rows.source.id);
    }
    await writeProject(flags.save, { ...project, work: fitted, further }, file.path, () => {}, paths);
  }
  return { ...context, file, dataset, warnings, failed, skipped: budgeted.skipped, tests };
}

export async function rank({ ask }: Analysis, leftOut: Fitted[] = []): Promise<ComparisonView> {
  const comparison = await ask(QUERIES.comparison, { without: leftOut.map(({ model }) => model.id) });
  if (!comparison) throw new Error('An analysis has a result');
  return comparison.view;
}

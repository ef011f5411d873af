import { randomUUID } from 'node:crypto';
import { findSpoilers } from '@shared/checks/spoilers';
import { compare, type Comparison } from '@shared/compare/compare';
import type { RankBy } from '@shared/compare/rank-by';
import { type Decision, resolveDecision } from '@shared/evaluation/cutoff';
import type { Result } from '@shared/fitting/result';
import { quote } from '@shared/format';
import type { ModelKind } from '@shared/models/model';
import type { Settings } from '@shared/models/settings';
import { Problem, type Warning } from '@shared/problem';
import { type Dataset, selectDataset } from '@shared/task/dataset';
import type { Task } from '@shared/task/task';
import { type ComparisonView, contenderOf, viewComparison } from '@shared/views/comparison';
import { isProject, startWork } from '@shared/work';
import { createCancelFlag } from '../engine/cancellation';
import type { Pool } from '../engine/pool';
import { writeProject } from '../engine/project/project-file';
import { estimateSeconds, runFit } from '../engine/run-fit';
import type { ReadFile } from './reading-flags';
import { leftOutNotes, type TaskFlags, taskFromFlags } from './task-flags';

export interface AnalysisFlags extends TaskFlags {
  save?: string;
}

/** A file with its task: what `fit` and `compare` have in common. */
export interface Analysis {
  file: ReadFile;
  task: Task;
  dataset: Dataset;
  warnings: Warning[];
}

export interface FittedModel {
  kind: ModelKind;
  settings: Settings;
  result: Result;
  rule: Decision;
}

export function analyse(file: ReadFile, flags: AnalysisFlags): Analysis {
  // Checked before any fitting; it also keeps a slip from overwriting the table itself.
  if (flags.save !== undefined && !isProject(flags.save)) {
    throw new Problem('bad-name', `A project's name ends in .sepal, and ${quote(flags.save)} does not.`);
  }
  const { table } = file;
  const task = taskFromFlags(table, flags);
  const dataset = selectDataset(table, task);
  const warnings = [
    ...table.warnings,
    ...leftOutNotes(table, task, flags),
    ...findSpoilers(table, task, dataset, () => {}),
    ...dataset.warnings,
  ];
  return { file, task, dataset, warnings };
}

export async function fitModel(
  { task, dataset }: Analysis,
  kind: ModelKind,
  settings: Settings,
  pool: Pool,
): Promise<FittedModel> {
  const order = { dataset, kind: kind.id, settings };
  const result = await runFit(pool, order, {
    flag: createCancelFlag(),
    priority: estimateSeconds(order, pool.size),
  });
  return { kind, settings, result, rule: resolveDecision(result, task) };
}

export function rank({ task }: Analysis, fitted: FittedModel[], by: RankBy): [Comparison, ComparisonView] {
  const entrants = fitted.map((one) => ({ ...one, model: { id: one.kind.id, name: one.kind.label } }));
  const { basis } = fitted[0].result;
  const comparison = compare(entrants.map(contenderOf), { by, basis, seed: task.seed }, () => {});
  return [comparison, viewComparison(comparison, entrants)];
}

export async function saveAnalysis(
  path: string,
  { file, task }: Analysis,
  fitted: FittedModel[],
  rankBy: RankBy = 'logLoss',
): Promise<void> {
  const { table, reading } = file;
  const models = fitted.map(({ kind, settings }) => ({
    id: randomUUID(),
    name: kind.label,
    kind: kind.id,
    settings,
    overlay: [],
  }));
  const work = {
    ...startWork({ source: { id: randomUUID(), name: table.name }, reading, steps: [] }, task, models),
    rankBy,
  };
  const results = fitted.map(({ result }, index) => ({ model: models[index].id, result }));
  await writeProject(path, { work, table, results }, file.path, () => {});
}

import { randomUUID } from 'node:crypto';
import { checkData } from '@shared/checks/check-data';
import { compare, type Comparison } from '@shared/compare/compare';
import { quote } from '@shared/core/format';
import { Problem, type Warning } from '@shared/core/problem';
import type { Settings } from '@shared/core/work/settings';
import type { Task } from '@shared/core/work/task';
import { isProject, startWork, type RankBy } from '@shared/core/work/work';
import { resolveDecision, type Decision } from '@shared/metrics/cutoff';
import type { AnyModelKind } from '@shared/models/model';
import { scoredModelOf, viewComparison, type ComparisonView } from '@shared/present/comparison';
import { selectDataset, type Dataset } from '@shared/task/dataset';
import type { Result } from '@shared/validation/result';
import { createCancelFlag } from '../engine/cancellation';
import type { Pool } from '../engine/pool';
import { writeProject } from '../engine/project/project-file';
import { estimateSeconds, runFit } from '../engine/run-fit';
import type { ReadFile } from './reading-flags';
import { leftOutNotes, taskFromFlags, type TaskFlags } from './task-flags';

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

export interface FittedKind {
  kind: AnyModelKind;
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
    ...checkData(table, task, dataset, () => {}),
    ...dataset.warnings,
  ];
  return { file, task, dataset, warnings };
}

export async function fitModel(
  { task, dataset }: Analysis,
  kind: AnyModelKind,
  settings: Settings,
  pool: Pool,
): Promise<FittedKind> {
  const order = { dataset, kind: kind.id, settings };
  const result = await runFit(pool, order, {
    flag: createCancelFlag(),
    priority: estimateSeconds(order, pool.size),
  });
  return { kind, settings, result, rule: resolveDecision(result, task) };
}

export function rank({ task }: Analysis, fitted: FittedKind[], by: RankBy): [Comparison, ComparisonView] {
  const named = fitted.map((one) => ({ ...one, model: { id: one.kind.id, name: one.kind.label } }));
  const { basis } = fitted[0].result;
  const comparison = compare(named.map(scoredModelOf), { by, basis, seed: task.seed }, () => {});
  return [comparison, viewComparison(comparison, named)];
}

export async function saveAnalysis(
  path: string,
  { file, task }: Analysis,
  fitted: FittedKind[],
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

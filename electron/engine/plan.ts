import { createHash } from 'node:crypto';
import { stringify as stableStringify } from 'safe-stable-stringify';
import { findModel } from '@shared/models/registry';
import { overlaySetting, resolveSettings, type Settings } from '@shared/core/work/settings';
import { attemptNow, type Outcome, unwrap } from '@shared/core/problem';
import type { Table } from '@shared/table/table';
import { type Dataset, selectDataset } from '@shared/task/dataset';
import type { Task } from '@shared/core/work/task';
import { summariseTask, type TaskSummary } from '@shared/present/task-summary';
import type { Model, Work } from '@shared/core/work/work';
import type { FitOrder } from './jobs';
import { estimateSeconds } from './run-fit';

export interface PlannedTask {
  key: string;
  dataset: Outcome<Dataset>;
  summary: TaskSummary;
}

export interface PlannedFit {
  key: string;
  order: Outcome<FitOrder & { seconds: number }>;
}

export interface PlannedModel extends PlannedFit {
  model: Model;
  /** The name of the model's own learning curve, and the fits for those drawn beside it. */
  curveName: string;
  overlays: (PlannedFit & { curveName: string })[];
}

/** What one revision of the work asks the engine to compute. */
export interface Plan {
  work: Work;
  task: PlannedTask;
  models: PlannedModel[];
}

/** The same whatever the order of an object's keys, which saving and validating may change. */
export function hashOf(...parts: unknown[]): string {
  return createHash('sha256').update(stableStringify(parts)).digest('hex');
}

export function decisionKey({ cutoff, cutoffRule, threshold }: Task): string {
  return hashOf(cutoff, cutoffRule, threshold);
}

/** The cut-off and the threshold are outside the key, so that changing them refits nothing. */
export function planTask(table: Table, tableKey: string, task: Task, previous?: PlannedTask): PlannedTask {
  const key = hashOf(tableKey, { ...task, cutoff: null, cutoffRule: null, threshold: null });
  if (key === previous?.key) return previous;
  const dataset = attemptNow(() => selectDataset(table, task));
  return { key, dataset, summary: summariseTask(table, task, dataset) };
}

function planFit(task: PlannedTask, kind: string, given: Settings, threads: number): PlannedFit {
  const order = attemptNow(() => {
    const settings = resolveSettings(findModel(kind).settings, given);
    const fit = { dataset: unwrap(task.dataset), kind, settings };
    return { ...fit, seconds: estimateSeconds(fit, threads) };
  });
  return { key: hashOf(task.key, kind, order.ok ? order.value.settings : given), order };
}

export function planModel(task: PlannedTask, model: Model, threads: number): PlannedModel {
  const fit = planFit(task, model.kind, model.settings, threads);
  const overlaid = overlaySetting(findModel(model.kind).settings, model.settings);
  if (!overlaid) return { ...fit, model, curveName: model.name, overlays: [] };
  const [key, setting] = overlaid;
  const own = model.settings[key] ?? setting.default;
  const overlays = model.overlay
    .filter((value) => value !== own)
    .map((value) => ({
      ...planFit(task, model.kind, { ...model.settings, [key]: value }, threads),
      curveName: String(value),
    }));
  return { ...fit, model, curveName: `${setting.label} ${own}`, overlays };
}

import { createHash } from 'node:crypto';
import { stringify as stableStringify } from 'safe-stable-stringify';
import { attemptNow, unwrap, type Outcome } from '@shared/core/problem';
import { overlaySetting, resolveSettings } from '@shared/core/work/settings';
import type { Task } from '@shared/core/work/task';
import type { Model, Work } from '@shared/core/work/work';
import { findModel } from '@shared/models/registry';
import { checkRecalibration, fitSignature } from '@shared/monitor/recalibration';
import { summariseTask, type TaskSummary } from '@shared/present/task-summary';
import type { OpenTable } from '@shared/queries/query';
import { selectDataset, type Dataset } from '@shared/task/dataset';
import { withOwnTerms } from '@shared/task/own-terms';
import { budgetSeconds } from '@shared/validation/budget';
import { needsCutoffFolds } from '@shared/validation/cutoff-folds';
import { waitingSeconds, type ResultOrder } from './run-fit';

export interface PlannedTask {
  key: string;
  dataset: Outcome<Dataset>;
  summary: TaskSummary;
}

export interface PlannedFit {
  key: string;
  order: Outcome<ResultOrder & { seconds: number }>;
}

export interface PlannedModel extends PlannedFit {
  model: Model;
  /** The name of the model's own learning curve, and the fits for those drawn beside it. */
  curveName: string;
  overlays: (PlannedFit & { curveName: string })[];
  /** Of a blend: the models that it is made from. */
  members?: PlannedModel[];
}

/** What one revision of the work asks the engine to compute. */
export interface Plan {
  table: OpenTable;
  work: Work;
  task: PlannedTask;
  models: PlannedModel[];
}

/** The same whatever the order of an object's keys, which saving and validating may change. */
export function hashOf(...parts: unknown[]): string {
  return createHash('sha256').update(stableStringify(parts)).digest('hex');
}

/** The cut-off and the threshold are outside the key, so that changing their numbers refits nothing. */
function planTask(
  { key: tableKey, prepared: table }: OpenTable,
  task: Task,
  previous?: PlannedTask,
): PlannedTask {
  const key = hashOf(tableKey, { ...task, cutoff: null, cutoffRule: null, threshold: null });
  if (key === previous?.key) return previous;
  const dataset = attemptNow(() => ({ ...selectDataset(table, task), key }));
  return { key, dataset, summary: summariseTask(table, task, dataset) };
}

function planFit(task: PlannedTask, model: Model, cutoffFolds: boolean, threads: number): PlannedFit {
  const { kind } = model;
  const order = attemptNow(() => {
    const settings = resolveSettings(findModel(kind).settings, model.settings);
    const fit = { dataset: withOwnTerms(unwrap(task.dataset), model), kind, settings, cutoffFolds };
    return { ...fit, seconds: waitingSeconds(fit, threads) };
  });
  const fit = order.ok ? order.value : null;
  const own = fit
    ? [fit.settings, fit.dataset.features.map(({ name }) => name), fit.dataset.terms ?? []]
    : [model.settings, model.without, model.terms];
  return { key: hashOf(task.key, kind, own, cutoffFolds), order };
}

function planModel(task: PlannedTask, model: Model, cutoffFolds: boolean, threads: number): PlannedModel {
  const fit = planFit(task, model, cutoffFolds, threads);
  const overlaid = overlaySetting(findModel(model.kind).settings, model.settings);
  if (!overlaid) return { ...fit, model, curveName: model.name, overlays: [] };
  const [key, setting] = overlaid;
  const own = model.settings[key] ?? setting.default;
  const overlays = model.overlay
    .filter((value) => value !== own)
    .map((value) => ({
      ...planFit(task, { ...model, settings: { ...model.settings, [key]: value } }, false, threads),
      curveName: String(value),
    }));
  return { ...fit, model, curveName: `${setting.label} ${own}`, overlays };
}

/** A blend takes every other model but those that would keep it waiting for longer than a whole comparison. */
function withMembers(planned: PlannedModel, all: PlannedModel[]): PlannedModel {
  if (!findModel(planned.model.kind).blends) return planned;
  const usable = all.filter(
    ({ model, order }) =>
      !findModel(model.kind).blends &&
      !model.recalibration &&
      order.ok &&
      waitingSeconds(order.value, 1) <= budgetSeconds(order.value.dataset.size),
  );
  const members = usable.filter(({ key }, at) => usable.findIndex((other) => other.key === key) === at);
  return {
    ...planned,
    members,
    key: hashOf(
      planned.key,
      members.map(({ key, model }) => [key, model.name]),
    ),
  };
}

/** A recalibrated model shares the fit of the one that it came from, for as long as that is the same fit. */
function withRecalibration(planned: PlannedModel, { prepared }: OpenTable): PlannedModel {
  const { order, model, key, members = [] } = planned;
  const { recalibration } = model;
  if (!recalibration || !order.ok) return planned;
  const { dataset } = order.value;
  const signature = fitSignature(
    prepared,
    dataset,
    model,
    members.map((member) => member.model),
  );
  const checked = attemptNow(() => checkRecalibration(recalibration, signature, dataset.classes));
  return checked.ok ? planned : { ...planned, key: hashOf(key, 'stale'), order: checked };
}

export function planWork(table: OpenTable, work: Work, threads: number, previous?: Plan): Plan {
  const task = planTask(table, work.task, previous?.task);
  const cutoffFolds = needsCutoffFolds(work.task);
  const models = work.models.map((model) => planModel(task, model, cutoffFolds, threads));
  return {
    table,
    work,
    task,
    models: models.map((planned) => withRecalibration(withMembers(planned, models), table)),
  };
}

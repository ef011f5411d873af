import { findSpoilers } from '@shared/checks/spoilers';
import { distribution } from '@shared/explore/distribution';
import { film } from '@shared/explore/film';
import { overview } from '@shared/explore/overview';
import { pairPlot } from '@shared/explore/pairs';
import type { Film, Overview, PairPlot } from '@shared/explore/types';
import type { Figure } from '@shared/figures/figure';
import { confusionRanges, type ConfusionRanges } from '@shared/fitting/confusion-ranges';
import { type Host, runStep, type StepRun } from '@shared/fitting/context';
import { fitSplit, type Learned, type SplitOutcome } from '@shared/fitting/fit-split';
import { assembleResult, type Result } from '@shared/fitting/result';
import { findModel, MODELS } from '@shared/models/registry';
import type { Settings } from '@shared/models/settings';
import { applySteps } from '@shared/prepare/apply';
import type { PreparingStep } from '@shared/prepare/step';
import type { Warning } from '@shared/problem';
import type { ReadingOptions } from '@shared/table/reading';
import type { Column, Table } from '@shared/table/table';
import type { Dataset } from '@shared/task/dataset';
import type { Split } from '@shared/task/folds';
import type { DecisionRule, Task } from '@shared/task/task';
import { sortRows } from '@shared/views/rows';
import { readTable } from './read/read-table';

export interface FitOrder {
  dataset: Dataset;
  kind: string;
  settings: Settings;
}

/** For looking at a result's scored rows again. */
interface Rescoring {
  dataset: Dataset;
  kind: string;
  fits: Learned[];
}

/** All that a worker thread can be asked to do. */
export const JOBS = {
  read({ path, options }: { path: string; options: ReadingOptions }, host: Host): Promise<Table> {
    return readTable(path, options, host.progress);
  },

  prepare({ table, steps }: { table: Table; steps: PreparingStep[] }, host: Host): Table {
    return applySteps(table, steps, host.poll);
  },

  spoilers({ table, task, dataset }: { table: Table; task: Task; dataset: Dataset }, host: Host): Warning[] {
    return findSpoilers(table, task, dataset, host.poll);
  },

  overview({ dataset }: { dataset: Dataset }, host: Host): Overview {
    return overview(dataset, host.poll);
  },

  pairPlot({ dataset, features }: { dataset: Dataset; features: string[] }, host: Host): PairPlot {
    return pairPlot(dataset, features, host.poll);
  },

  distribution({ dataset, feature }: { dataset: Dataset; feature: string | null }, host: Host): Figure[] {
    return distribution(dataset, feature, host.poll);
  },

  film(order: Omit<Parameters<typeof film>[0], 'kind'> & { kind: string }, host: Host): Film {
    return film({ ...order, kind: findModel(order.kind) }, host.progress);
  },

  sort({ column, descending }: { column: Column; descending: boolean }): Int32Array {
    return sortRows(column, descending);
  },

  split({ dataset, kind, settings, split }: FitOrder & { split: Split }, host: Host): Promise<SplitOutcome> {
    return fitSplit(dataset, split, findModel(kind), settings, host);
  },

  step({ name, run }: { name: string; run: StepRun }, host: Host): unknown {
    const step = MODELS.flatMap((kind) => kind.steps ?? []).find((candidate) => candidate.name === name);
    if (!step) throw new Error(`No model lists the step ${name}`);
    return runStep(step, run, host);
  },

  confusionRanges(
    { dataset, kind, fits, rule }: Rescoring & { rule: DecisionRule },
    host: Host,
  ): ConfusionRanges | null {
    return confusionRanges(dataset, findModel(kind), fits, rule, host.poll);
  },

  assemble({ dataset, outcomes }: { dataset: Dataset; outcomes: SplitOutcome[] }, host: Host): Result {
    return assembleResult(dataset, outcomes, host.poll);
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

import { confusionRanges, type ConfusionRanges } from '@shared/fitting/confusion-ranges';
import { type Host, runStep, type StepRun } from '@shared/fitting/context';
import { fitSplit, type Learned, type SplitOutcome } from '@shared/fitting/fit-split';
import { assembleResult, type Result } from '@shared/fitting/result';
import { findModel, MODELS } from '@shared/models/registry';
import type { Settings } from '@shared/models/settings';
import type { Dataset } from '@shared/task/dataset';
import type { Split } from '@shared/task/folds';
import type { DecisionRule } from '@shared/task/task';

export interface FitOrder {
  dataset: Dataset;
  kind: string;
  settings: Settings;
}

/** For looking at a result's scored rows again. */
export interface Rescoring {
  dataset: Dataset;
  kind: string;
  fits: Learned[];
}

export const FITTING_JOBS = {
  split({ dataset, kind, settings, split }: FitOrder & { split: Split }, host: Host): Promise<SplitOutcome> {
    return fitSplit(dataset, split, findModel(kind), settings, host);
  },

  step({ name, run }: { name: string; run: StepRun }, host: Host): unknown {
    const step = MODELS.flatMap((kind) => kind.steps ?? []).find((candidate) => candidate.name === name);
    if (!step) throw new Error(`No model lists the step ${name}`);
    return runStep(step, run, host);
  },

  assemble({ dataset, outcomes }: { dataset: Dataset; outcomes: SplitOutcome[] }, host: Host): Result {
    return assembleResult(dataset, outcomes, host.poll);
  },

  confusionRanges(
    { dataset, kind, fits, rule }: Rescoring & { rule: DecisionRule },
    host: Host,
  ): ConfusionRanges | null {
    return confusionRanges(dataset, findModel(kind), fits, rule, host.poll);
  },
};

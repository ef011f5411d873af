import type { Settings } from '@shared/core/work/settings';
import type { Scored } from '@shared/metrics/scored';
import { findModel, MODELS } from '@shared/models/registry';
import { runSubtask, type Host, type SubtaskOutcome, type SubtaskRun } from '@shared/pipeline/context';
import type { Dataset } from '@shared/task/dataset';
import type { Split } from '@shared/task/folds';
import { blendScores, type BlendedScores } from '@shared/validation/blend';
import { fitSplit, type SplitOutcome } from '@shared/validation/fit-split';
import { assembleResult, type Result } from '@shared/validation/result';

export interface FitOrder {
  dataset: Dataset;
  kind: string;
  settings: Settings;
}

export const FITTING_JOBS = {
  split({ dataset, kind, settings, split }: FitOrder & { split: Split }, host: Host): Promise<SplitOutcome> {
    return fitSplit(dataset, split, findModel(kind), settings, host);
  },

  subtask({ name, run }: { name: string; run: SubtaskRun }, host: Host): SubtaskOutcome {
    const subtask = MODELS.flatMap((kind) => kind.subtasks ?? []).find(
      (candidate) => candidate.name === name,
    );
    if (!subtask) throw new Error(`No model lists the subtask ${name}`);
    return runSubtask(subtask, run, host);
  },

  blend({ members }: { members: Scored[] }, host: Host): BlendedScores {
    return blendScores(members, host.poll);
  },

  assemble({ dataset, outcomes }: { dataset: Dataset; outcomes: SplitOutcome[] }, host: Host): Result {
    return assembleResult(dataset, outcomes, host.poll);
  },
};

import { checkData } from '@shared/checks/check-data';
import type { Warning } from '@shared/core/problem';
import type { PreparingStep } from '@shared/core/work/step';
import type { Task } from '@shared/core/work/task';
import { animation, type AnimationRequest } from '@shared/explain/surfaces/animation';
import type { SurfaceAnimation } from '@shared/explain/surfaces/types';
import { pairPlot } from '@shared/explore/pairs';
import type { PairPlot } from '@shared/explore/types';
import type { Host } from '@shared/pipeline/context';
import { applySteps } from '@shared/prepare/apply';
import { distribution } from '@shared/present/explore/distribution';
import { viewOverview, type OverviewView } from '@shared/present/explore/overview';
import type { Figure } from '@shared/present/figures/figure';
import { sortRows } from '@shared/present/rows';
import type { Column, Table } from '@shared/table/table';
import type { Dataset } from '@shared/task/dataset';

export const EXPLORING_JOBS = {
  prepare({ table, steps }: { table: Table; steps: PreparingStep[] }, host: Host): Table {
    return applySteps(table, steps, host.poll);
  },

  sort({ column, descending }: { column: Column; descending: boolean }): Int32Array {
    return sortRows(column, descending);
  },

  checkData({ table, task, dataset }: { table: Table; task: Task; dataset: Dataset }, host: Host): Warning[] {
    return checkData(table, task, dataset, host.poll);
  },

  overview({ dataset }: { dataset: Dataset }, host: Host): OverviewView {
    return viewOverview(dataset, host.poll);
  },

  pairPlot({ dataset, features }: { dataset: Dataset; features: string[] }, host: Host): PairPlot {
    return pairPlot(dataset, features, host.poll);
  },

  distribution({ dataset, feature }: { dataset: Dataset; feature: string | null }, host: Host): Figure[] {
    return distribution(dataset, feature, host.poll);
  },

  animation(request: AnimationRequest, host: Host): SurfaceAnimation {
    return animation(request, host.progress);
  },
};

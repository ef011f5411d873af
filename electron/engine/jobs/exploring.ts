import { findSpoilers } from '@shared/checks/spoilers';
import { distribution } from '@shared/explore/distribution';
import { film } from '@shared/explore/film';
import { overview } from '@shared/explore/overview';
import { pairPlot } from '@shared/explore/pairs';
import type { Film, Overview, PairPlot } from '@shared/explore/types';
import type { Figure } from '@shared/figures/figure';
import type { Host } from '@shared/fitting/context';
import { findModel } from '@shared/models/registry';
import { applySteps } from '@shared/prepare/apply';
import type { PreparingStep } from '@shared/prepare/step';
import type { Warning } from '@shared/problem';
import type { Column, Table } from '@shared/table/table';
import type { Dataset } from '@shared/task/dataset';
import type { Task } from '@shared/task/task';
import { sortRows } from '@shared/views/rows';

export const EXPLORING_JOBS = {
  prepare({ table, steps }: { table: Table; steps: PreparingStep[] }, host: Host): Table {
    return applySteps(table, steps, host.poll);
  },

  sort({ column, descending }: { column: Column; descending: boolean }): Int32Array {
    return sortRows(column, descending);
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
};

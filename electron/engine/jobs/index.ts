import { checkData } from '@shared/checks/check-data';
import type { Warning } from '@shared/core/problem';
import type { PreparingStep } from '@shared/core/work/step';
import type { Task } from '@shared/core/work/task';
import type { Host } from '@shared/pipeline/context';
import { applySteps } from '@shared/prepare/apply';
import type { Query } from '@shared/queries/query';
import { QUERIES, type QueryName } from '@shared/queries/registry';
import type { FurtherTables, Table } from '@shared/table/table';
import type { Dataset } from '@shared/task/dataset';
import { FILE_JOBS } from './files';
import { FITTING_JOBS } from './fitting';
import { REPLACING_JOBS } from './replacing';

export type { FitOrder } from './fitting';

/** All that a worker thread can be asked to do. */
export const JOBS = {
  ...FILE_JOBS,
  ...FITTING_JOBS,
  ...REPLACING_JOBS,

  prepare(
    { table, steps, further }: { table: Table; steps: PreparingStep[]; further: FurtherTables },
    host: Host,
  ): Table {
    return applySteps(table, steps, host.poll, further);
  },

  checkData({ table, task, dataset }: { table: Table; task: Task; dataset: Dataset }, host: Host): Warning[] {
    return checkData(table, task, dataset, host.poll);
  },

  query({ name, input }: { name: QueryName; input: unknown }, host: Host): unknown {
    const query: Query<unknown, unknown> = QUERIES[name];
    return query.pool && query.run(input as never, host);
  },
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

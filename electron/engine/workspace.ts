import type { Result } from '@shared/fitting/result';
import { unwrap, type Warning } from '@shared/problem';
import type { EngineEvents } from '@shared/protocol';
import type { Dataset } from '@shared/task/dataset';
import type { Task } from '@shared/task/task';
import type { TaskSummary } from '@shared/views/task-summary';
import type { Work } from '@shared/work';
import { Fits, type Pools } from './fits';
import type { OpenTable } from './open-table';
import { type Plan, planModel, type PlannedModel, planTask } from './plan';
import { Runs } from './runs';

const STATUS_EVERY_MS = 8;

/** A model with its current result. */
export interface Fitted {
  planned: PlannedModel;
  result: Result;
  dataset: Dataset;
  task: Task;
}

/** The engine's state, which follows from the open table and the last work that it was sent. */
export class Workspace {
  readonly fits: Fits;
  opened: OpenTable | null = null;
  private readonly checks: Runs<Warning[]>;
  private planned: Plan | null = null;
  private statusTimer: NodeJS.Timeout | null = null;

  constructor(
    readonly pools: Pools,
    readonly pathOf: (source: string) => Promise<string>,
    readonly events: EngineEvents,
  ) {
    const changed = (): void => {
      this.statusTimer ??= setTimeout(() => this.sendStatus(), STATUS_EVERY_MS);
    };
    this.fits = new Fits(pools, changed);
    this.checks = new Runs(changed);
  }

  get open(): OpenTable {
    if (!this.opened) throw new Error('No table is open');
    return this.opened;
  }

  get plan(): Plan {
    if (!this.planned) throw new Error('There is no work yet');
    return this.planned;
  }

  /** Null while the task has a problem. */
  get dataset(): Dataset | null {
    return this.planned?.task.dataset.ok ? this.planned.task.dataset.value : null;
  }

  get taskSummary(): TaskSummary {
    const { key, summary } = this.plan.task;
    const checking = this.checks.get(key)?.is === 'running';
    return { ...summary, checking, warnings: [...(this.checks.value(key) ?? []), ...summary.warnings] };
  }

  replaceTable(table: OpenTable): void {
    this.opened = table;
    this.planned = null;
  }

  follow(work: Work, revision: number): void {
    const task = planTask(this.open.table, this.open.key, work.task, this.planned?.task);
    const models = work.models.map((model) => planModel(task, model, this.pools.slow.size));
    this.planned = { work, revision, task, models };
    this.checks.keepOnly([task.key]);
    if (task.dataset.ok && !this.checks.get(task.key)) {
      const input = { table: this.open.table, task: work.task, dataset: task.dataset.value };
      this.checks.start(task.key, (options) => this.pools.quick.run('spoilers', input, options));
    }
    this.fits.follow(models);
    this.sendStatus();
  }

  find(id: string): PlannedModel | undefined {
    return this.planned?.models.find(({ model }) => model.id === id);
  }

  /** Null unless the model's result is current. */
  fitted(id: string): Fitted | null {
    const planned = this.find(id);
    const result = planned && this.fits.result(planned);
    return result
      ? { planned, result, dataset: unwrap(this.plan.task.dataset), task: this.plan.work.task }
      : null;
  }

  allFitted(): Fitted[] {
    return this.planned?.models.flatMap(({ model }) => this.fitted(model.id) ?? []) ?? [];
  }

  sendStatus(): void {
    if (this.statusTimer) clearTimeout(this.statusTimer);
    this.statusTimer = null;
    if (!this.planned) return;
    const { work, revision, task, models } = this.planned;
    this.events.status({
      revision,
      taskKey: task.key,
      task: this.taskSummary,
      models: models.map((planned) => ({
        id: planned.model.id,
        key: planned.key,
        state: task.dataset.ok ? this.fits.state(planned, work.task) : { is: 'blocked' },
      })),
    });
  }
}

import type { Result } from '@shared/fitting/result';
import { unwrap } from '@shared/problem';
import type { EngineEvents } from '@shared/protocol';
import type { Dataset } from '@shared/task/dataset';
import type { Task } from '@shared/task/task';
import type { Work } from '@shared/work';
import { Fits, type Pools } from './fits';
import type { OpenTable } from './open-table';
import { type Plan, planModel, type PlannedModel, planTask } from './plan';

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
  private opened: OpenTable | null = null;
  private planned: Plan | null = null;
  private statusTimer: NodeJS.Timeout | null = null;

  constructor(
    readonly pools: Pools,
    readonly pathOf: (source: string) => Promise<string>,
    readonly events: EngineEvents,
  ) {
    this.fits = new Fits(pools, () => {
      this.statusTimer ??= setTimeout(() => this.sendStatus(), STATUS_EVERY_MS);
    });
  }

  get open(): OpenTable {
    if (!this.opened) throw new Error('No table is open');
    return this.opened;
  }

  get plan(): Plan {
    if (!this.planned) throw new Error('There is no work yet');
    return this.planned;
  }

  replaceTable(table: OpenTable): void {
    this.opened = table;
    this.planned = null;
  }

  follow(work: Work, revision: number): void {
    const task = planTask(this.open.table, this.open.key, work.task, this.planned?.task);
    const models = work.models.map((model) => planModel(task, model, this.pools.slow.size));
    this.planned = { work, revision, task, models };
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
      task: task.summary,
      models: models.map((planned) => ({
        id: planned.model.id,
        key: planned.key,
        state: task.dataset.ok ? this.fits.state(planned, work.task) : { is: 'blocked' },
      })),
    });
  }
}

import { Problem, unwrap, type Warning } from '@shared/core/problem';
import type { Task } from '@shared/core/work/task';
import type { Model, Source, Work } from '@shared/core/work/work';
import type { AnyModelKind } from '@shared/models/model';
import { findModel } from '@shared/models/registry';
import type { TaskSummary } from '@shared/present/task-summary';
import type { Access, EngineEvents } from '@shared/queries/protocol';
import type { Dataset } from '@shared/task/dataset';
import type { Result } from '@shared/validation/result';
import { cancel, createCancelFlag, type CancelFlag } from './cancellation';
import { Fits, type Decided, type Pools } from './fits';
import type { OpenTable } from './open-table';
import { decisionKey, planModel, planTask, type Plan, type PlannedModel } from './plan';
import type { RunOptions } from './pool';
import { Runs } from './runs';
import type { SessionFolder } from './session-folder';
import { SideJobs } from './side-jobs';

/** Each status costs the window a redraw, on cores that the fits need. */
const PROGRESS_EVERY_MS = 120;

/** A model with its current result. */
export interface Fitted extends Decided {
  planned: PlannedModel;
  model: Model;
  kind: AnyModelKind;
  result: Result;
  dataset: Dataset;
  task: Task;
  taskKey: string;
}

/** The engine's state, which follows from the open table and the last work that it was sent. */
export class Workspace {
  readonly fits: Fits;
  readonly side: SideJobs;
  /** Null until a table has been opened. */
  held: OpenTable | null = null;
  /** The table before, until the window has taken up the new one. */
  replaced: OpenTable | null = null;
  private readonly checks: Runs<Warning[]>;
  private planned: Plan | null = null;
  private revision = 0;
  private statusTimer: NodeJS.Timeout | null = null;
  private fileFlag: CancelFlag = createCancelFlag();

  constructor(
    readonly pools: Pools,
    readonly folder: SessionFolder,
    readonly pathOf: (source: string, access: Access) => Promise<string>,
    private readonly events: EngineEvents,
  ) {
    const changed = (change: 'progress' | 'end'): void =>
      change === 'end' ? this.sendStatus() : this.sendStatusSoon();
    this.fits = new Fits(pools, changed);
    this.side = new SideJobs(pools.side);
    this.checks = new Runs(changed);
  }

  get table(): OpenTable {
    if (!this.held) throw new Error('No table is open');
    return this.held;
  }

  get plan(): Plan {
    // The window sends its work as soon as it hears of a new table, and then asks again.
    if (!this.planned) throw new Problem('cancelled', 'The table has changed.');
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

  readablePath(source: Source): Promise<string> {
    return this.folder.keep(source, () => this.pathOf(source.id, 'read'));
  }

  /** For a job on a file, whose progress the window shows beside a Cancel button. */
  fileWork(): RunOptions {
    return { flag: this.fileFlag, onProgress: ({ share }) => this.events.fileProgress(share) };
  }

  cancelFileWork(): void {
    cancel(this.fileFlag);
    this.fileFlag = createCancelFlag();
  }

  replaceTable(table: OpenTable): void {
    this.pools.slow.warmUp();
    this.pools.side.warmUp(1);
    // The last file's copy stays too: main's record of the work may still name it.
    void this.folder.forgetSourcesBut([table, this.held ?? table].map(({ recipe }) => recipe.source));
    this.replaced = this.held;
    this.held = table;
    this.planned = null;
  }

  planOf(work: Work): Plan {
    const task = planTask(this.table.prepared, this.table.key, work.task, this.planned?.task);
    return { work, task, models: work.models.map((model) => planModel(task, model, this.pools.slow.size)) };
  }

  follow(work: Work, revision: number): void {
    // An edit that was on its way while another table was opened belongs to the old one.
    if (!this.held?.wasMadeBy(work)) return;
    this.replaced = null;
    const earlier = this.planned;
    const { task, models } = (this.planned = this.planOf(work));
    this.revision = revision;
    this.checks.keepOnly([task.key]);
    this.side.keepOnly([task.key, decisionKey(work.task), ...models.map(({ key }) => key)]);
    if (task.dataset.ok && !this.checks.get(task.key)) {
      const input = { table: this.table.prepared, task: work.task, dataset: task.dataset.value };
      this.checks.start(task.key, (options) => this.pools.quick.run('checkData', input, options));
    }
    const started = this.fits.follow(models);
    // After a slider's move the next news is often the result itself.
    if (started && earlier?.task.key === task.key) this.sendStatusSoon();
    else this.sendStatus();
  }

  find(id: string): PlannedModel | undefined {
    return this.planned?.models.find(({ model }) => model.id === id);
  }

  /** Null unless the model's result is current. */
  fitted(id: string): Fitted | null {
    const planned = this.find(id);
    const result = planned && this.fits.result(planned);
    if (!result) return null;
    const { work, task } = this.plan;
    const kind = findModel(planned.model.kind);
    return {
      planned,
      model: planned.model,
      kind,
      result,
      dataset: unwrap(task.dataset),
      task: work.task,
      taskKey: task.key,
      ...this.fits.decided(result, work.task),
    };
  }

  allFitted(): Fitted[] {
    return this.planned?.models.flatMap(({ model }) => this.fitted(model.id) ?? []) ?? [];
  }

  private sendStatusSoon(): void {
    this.statusTimer ??= setTimeout(() => this.sendStatus(), PROGRESS_EVERY_MS);
  }

  sendStatus(): void {
    if (this.statusTimer) clearTimeout(this.statusTimer);
    this.statusTimer = null;
    if (!this.planned) return;
    const { work, task, models } = this.planned;
    this.events.status({
      revision: this.revision,
      taskKey: task.key,
      task: this.taskSummary,
      models: models.map((planned) => ({
        id: planned.model.id,
        key: planned.key,
        state: task.dataset.ok ? this.fits.state(planned, work.task) : { is: 'blocked' },
        overlaying: this.fits.overlaying(planned),
      })),
    });
    this.folder.keepResults(
      () => new Map(this.allFitted().map(({ planned, result }) => [planned.key, result])),
    );
  }
}

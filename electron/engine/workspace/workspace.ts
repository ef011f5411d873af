import type { FormerModel } from '@shared/binding/former';
import type { Warning } from '@shared/core/problem';
import { furtherFiles, type Work } from '@shared/core/work/work';
import type { FitState, Status } from '@shared/queries/protocol';
import type { Context, OpenTable, Snapshot } from '@shared/queries/query';
import { whySkipped } from '@shared/validation/budget';
import type { Result } from '@shared/validation/result';
import type { Project } from '../project/project-file';
import type { Pools } from '../threads/pools';
import { Answers, type Files } from './answers';
import { Fits } from './fits';
import { JobCache, type JobChange } from './job-cache';
import { planWork, type Plan, type PlannedModel } from './plan';
import { currentKeys, takeSnapshot } from './snapshot';

/** What a workspace needs of the window's session or of the command line. */
export interface Surroundings {
  pools: Pools;
  files: Files;
  /** The keys of the fits that an engine died in. */
  blamed?: ReadonlySet<string>;
  onChange?: (change: JobChange) => void;
}

const RETIRED_CHECKS_BYTES = 1_000_000;

/** One opened file: its table, the work on it, and the fits and answers that follow from them. */
export class Workspace {
  readonly fits: Fits;
  readonly answers: Answers;
  plan: Plan;
  snapshot: Snapshot;
  private readonly pools: Pools;
  private readonly checks: JobCache<Warning[]>;
  /** By a source's id: the results that it had when another took its place, for an undo or a redo. */
  private readonly leftBehind = new Map<string, { key: string; result: Result }[]>();
  /** By a source's id: the model that it succeeded, and the key of the task that it did so with. */
  private readonly formers = new Map<string, { taskKey: string; former: FormerModel }>();

  constructor(table: OpenTable, work: Work, { pools, files, blamed = new Set(), onChange }: Surroundings) {
    const changed = (change: JobChange): void => {
      if (change === 'end') this.refresh();
      onChange?.(change);
    };
    this.pools = pools;
    this.fits = new Fits(pools, blamed, changed);
    this.answers = new Answers(pools, files);
    this.checks = new JobCache(RETIRED_CHECKS_BYTES, changed);
    this.plan = planWork(table, work, pools.slow.size);
    this.snapshot = this.refresh();
  }

  /** For asking about the state as it is now, however long the answers take. */
  get context(): Context {
    const { taskKey, former } = this.formers.get(this.plan.work.source.id) ?? {};
    return this.answers.contextOf({ ...this.snapshot, ...(taskKey === this.plan.task.key && { former }) });
  }

  /** What a project file holds. */
  get project(): Project {
    const { work, table, results } = this.snapshot;
    return {
      work,
      table: table.asRead,
      ...(furtherFiles(work).length > 0 && { further: table.further }),
      results: results.map(({ model, result, unshifted }) => ({
        model: model.id,
        result: unshifted?.result ?? result,
      })),
    };
  }

  get status(): Omit<Status, 'revision'> {
    const { dataset, taskSummary, results } = this.snapshot;
    const stateOf = (planned: PlannedModel): FitState => {
      if (!dataset) return { is: 'blocked' };
      const problem = whySkipped(dataset, planned.model.kind);
      const fitted = results.find(({ model }) => model.id === planned.model.id);
      return problem ? { is: 'skipped', problem } : this.fits.state(planned, fitted);
    };
    const models = this.plan.models.map((planned) => ({ id: planned.model.id, state: stateOf(planned) }));
    return {
      task: taskSummary,
      models,
      results: results.map(({ key }) => key),
      keys: currentKeys(this.snapshot),
    };
  }

  /** Takes up results that were fitted to the work as it is now. */
  load(results: Project['results']): void {
    for (const { model, result } of results)
      for (const planned of this.planned(model)) this.fits.load(planned, result);
    this.refresh();
  }

  /**
   * Takes up a revision of the work, cancels the jobs that it outdates, and starts the checks of the data and the
   * quick fits. Answers whether it started a model's fit.
   */
  follow(work: Work, table: OpenTable = this.plan.table): boolean {
    if (work.source.id !== this.plan.work.source.id) this.exchangeResults(work.source.id);
    const { task, models } = (this.plan = planWork(table, work, this.pools.slow.size, this.plan));
    this.checks.follow([task.key]);
    if (task.dataset.ok && !this.checks.state(task.key)) {
      const input = { table: table.prepared, task: work.task, dataset: task.dataset.value };
      void this.checks.run(task.key, (options) => this.pools.quick.run('checkData', input, options));
    }
    this.refresh();
    return this.fits.startAutomatic(models);
  }

  /** Names the model that predicted before the table was replaced by this one. */
  succeed(former: FormerModel | null): void {
    if (former) this.formers.set(this.plan.work.source.id, { taskKey: this.plan.task.key, former });
  }

  fit(model: string): void {
    for (const planned of this.planned(model)) void this.fits.start(planned);
  }

  /** Starts every waiting fit that is expected to take at most `seconds`, and ends when they all have. */
  async fitAll(seconds: number, only?: string[]): Promise<void> {
    const due = this.status.models.filter(
      ({ id, state }) => state.is === 'waiting' && state.seconds <= seconds && (only?.includes(id) ?? true),
    );
    await Promise.all(due.flatMap(({ id }) => this.planned(id)).map((planned) => this.fits.start(planned)));
  }

  cancel(model: string): void {
    for (const planned of this.planned(model)) this.fits.cancel(planned);
  }

  /** Cancels every job. */
  close(): void {
    this.fits.follow([]);
    this.checks.follow([]);
    this.answers.follow([]);
  }

  /** Empty for a model that has been deleted since. */
  private planned(id: string): PlannedModel[] {
    return this.plan.models.filter(({ model }) => model.id === id);
  }

  private exchangeResults(next: string): void {
    const results = this.plan.models.flatMap((planned) => {
      const result = this.fits.result(planned);
      return result ? { key: planned.key, result } : [];
    });
    this.leftBehind.set(this.plan.work.source.id, results);
    for (const left of this.leftBehind.get(next) ?? []) this.fits.load(left, left.result);
    this.leftBehind.delete(next);
  }

  private refresh(): Snapshot {
    const { task, models } = this.plan;
    this.fits.follow(models);
    this.snapshot = takeSnapshot(this.plan, this.fits, this.checks.state(task.key), this.snapshot);
    this.answers.follow(currentKeys(this.snapshot));
    return this.snapshot;
  }
}

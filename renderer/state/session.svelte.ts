import type { ModelInfo } from '@shared/models/model';
import type { Warning } from '@shared/problem';
import type { FitState, Status } from '@shared/protocol';
import { changeTask } from '@shared/task/change';
import type { Task } from '@shared/task/task';
import type { TableSummary } from '@shared/views/table-summary';
import type { Recipe, Work } from '@shared/work';
import { busy } from './busy.svelte';
import { engine } from './engine';
import { History } from './history.svelte';
import { notices } from './notices.svelte';

const RECIPE_KEYS = ['source', 'reading', 'steps'] as const;

export interface Opened {
  work: Work;
  table: TableSummary;
}

/** The work, its table, and the engine's latest word on them. */
class Session {
  /** Replaced whole, so that no screen sees one table with another's task. */
  opened = $state.raw<Opened | null>(null);
  status = $state.raw<Status | null>(null);
  catalogue = $state.raw<ModelInfo[]>([]);
  ready = $state(false);
  readonly history = new History<Work>();
  private revision = $state(0);

  /** False for the moment between a change and the engine's answer to it. */
  get inStep(): boolean {
    return this.status?.revision === this.revision;
  }

  /** The keys of the current results. */
  get doneKeys(): string[] {
    return this.status?.models.filter(({ state }) => state.is === 'done').map(({ key }) => key) ?? [];
  }

  stateOf(model: string): FitState | undefined {
    return this.status?.models.find(({ id }) => id === model)?.state;
  }

  infoOf(kind: string): ModelInfo {
    const info = this.catalogue.find(({ id }) => id === kind);
    if (!info) throw new Error(`There is no model ${kind}`);
    return info;
  }

  edit(change: Partial<Work>, gesture: string | null = null): void {
    if (!this.opened) return;
    this.history.record(this.opened.work, gesture);
    this.adopt({ table: this.opened.table, work: { ...this.opened.work, ...change } });
  }

  editTask(change: Partial<Task>, gesture: string | null = null): void {
    if (!this.opened) return;
    const task = changeTask(this.opened.work.task, change, () => this.status?.task.positive ?? null);
    this.edit({ task }, gesture);
  }

  /** Makes a table, and takes up the work that `makeWork` builds for it. On failure, what was open stays open. */
  read(
    recipe: Recipe,
    task: Task | null,
    makeWork: (task: Task) => Work | Promise<Work>,
  ): Promise<Warning | null> {
    return busy.during(`Reading ${recipe.source.name}`, async () => {
      const outcome = await engine().openTable(recipe, task);
      if (!outcome.ok) return outcome.problem;
      this.replace({ table: outcome.value.table, work: await makeWork(outcome.value.task) });
      return null;
    });
  }

  /** Takes up work whose table the engine has just made. */
  replace(opened: Opened): void {
    this.status = null;
    this.adopt(opened);
  }

  /** Makes the work's table again, with the results that were kept for it. */
  async reopen(work: Work): Promise<boolean> {
    const { source, reading, steps } = work;
    const problem = await this.read({ source, reading, steps }, null, () =>
      engine()
        .recover(work)
        .then(() => work),
    );
    notices.report(problem);
    return problem === null;
  }

  async undo(): Promise<void> {
    const [current, wanted] = [this.opened?.work, this.history.previous];
    if (current && wanted && (await this.restore(wanted))) this.history.stepBack(current);
  }

  async redo(): Promise<void> {
    const [current, wanted] = [this.opened?.work, this.history.next];
    if (current && wanted && (await this.restore(wanted))) this.history.stepForward(current);
  }

  private async restore(work: Work): Promise<boolean> {
    const { opened } = this;
    if (!opened || busy.current) return false;
    notices.clear();
    if (RECIPE_KEYS.some((key) => opened.work[key] !== work[key])) return this.reopen(work);
    this.adopt({ table: opened.table, work });
    return true;
  }

  private adopt(opened: Opened): void {
    this.opened = opened;
    void engine().sync(opened.work, ++this.revision);
  }
}

export const session = new Session();

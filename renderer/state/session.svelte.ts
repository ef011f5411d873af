import { quoteList } from '@shared/format';
import type { ModelInfo } from '@shared/models/model';
import type { Warning } from '@shared/problem';
import type { FitState, Status } from '@shared/protocol';
import type { Task } from '@shared/task/task';
import type { TableSummary } from '@shared/views/table-summary';
import type { Recipe, Work } from '@shared/work';
import { connectEngine, engine } from './engine';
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
  reading = $state.raw<{ name: string; share: number } | null>(null);
  ready = $state(false);
  readonly history = new History<Work>();
  private revision = $state(0);
  private reads = 0;

  /** False for the moment between a change and the engine's answer to it. */
  get inStep(): boolean {
    return this.status?.revision === this.revision;
  }

  start(): void {
    const events = {
      status: (status: Status) => (this.status = status),
      readingProgress: (share: number) => (this.reading &&= { ...this.reading, share }),
    };
    connectEngine(events, (restarted) => void this.resume(restarted));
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
    const task = { ...this.opened.work.task, ...change };
    if (task.positive !== null && !task.classes.includes(task.positive)) task.positive = null;
    this.edit({ task }, gesture);
  }

  /** Makes a table, and takes up the work that `makeWork` builds for it. On failure, what was open stays open. */
  open(
    recipe: Recipe,
    task: Task | null,
    makeWork: (task: Task, current?: Work) => Work,
  ): Promise<Warning | null> {
    return this.read(recipe, task, (fitted) => {
      const current = this.opened?.work;
      if (current) this.history.record(current, null);
      return makeWork(fitted, current);
    });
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
    if (!opened || RECIPE_KEYS.some((key) => opened.work[key] !== work[key])) return this.reopen(work);
    this.adopt({ table: opened.table, work });
    return true;
  }

  private async reopen(work: Work): Promise<boolean> {
    const { source, reading, steps } = work;
    const problem = await this.read({ source, reading, steps }, null, () => work);
    notices.report(problem);
    return problem === null;
  }

  private async read(
    recipe: Recipe,
    task: Task | null,
    makeWork: (task: Task) => Work,
  ): Promise<Warning | null> {
    const read = ++this.reads;
    this.reading = { name: recipe.source.name, share: 0 };
    try {
      const outcome = await engine().openTable(recipe, task);
      if (!outcome.ok) return outcome.problem;
      this.status = null;
      this.adopt({ table: outcome.value.table, work: makeWork(outcome.value.task) });
      return null;
    } finally {
      if (read === this.reads) this.reading = null;
    }
  }

  private adopt(opened: Opened): void {
    this.opened = opened;
    void engine().sync(opened.work, ++this.revision);
    void window.sepal.call('keepWork', opened.work);
  }

  /** Takes the work up again after either the engine or this page was restarted. */
  private async resume(restarted: boolean): Promise<void> {
    const interrupted = this.status?.models.filter(({ state }) => state.is === 'fitting') ?? [];
    const work = this.opened?.work ?? (await window.sepal.call('keptWork'));
    this.status = null;
    this.catalogue = await engine().catalogue();
    if (restarted) {
      const names =
        work?.models
          .filter(({ id }) => interrupted.some((model) => model.id === id))
          .map(({ name }) => name) ?? [];
      const job = this.reading
        ? ` while reading ${quoteList([this.reading.name])}`
        : names.length > 0
          ? ` while fitting ${quoteList(names)}`
          : '';
      notices.fail(
        `The engine stopped${job}, and has been started again. Your task and models are as you left them.`,
      );
      await engine().blame(interrupted.map(({ key }) => key));
    }
    if (work) await this.reopen(work);
    this.ready = true;
  }
}

export const session = new Session();

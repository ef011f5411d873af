import type { Task } from '@shared/core/work/task';
import type { Work } from '@shared/core/work/work';
import type { ModelInfo } from '@shared/models/model';
import type { TableSummary } from '@shared/present/table-summary';
import type { FitState, Status } from '@shared/queries/protocol';
import { changeTask } from '@shared/task/change';
import { engine } from './engine';
import { History } from './history.svelte';
import { place } from './place.svelte';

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
  /** Counts the changes to the work. */
  revision = $state(0);
  /** Ends once the engine has the latest work. */
  synced = Promise.resolve();

  /** For code that runs only while a table is open. */
  get work(): Work {
    if (!this.opened) throw new Error('No table is open');
    return this.opened.work;
  }

  /** False for the moment between a change and the engine's answer to it. */
  get inStep(): boolean {
    return this.status?.revision === this.revision;
  }

  /** The keys of the current results. */
  get doneKeys(): string[] {
    return this.status?.results ?? [];
  }

  /** Whether the latest status has all of these keys. */
  areCurrent(keys: string[]): boolean {
    return keys.every((key) => this.status?.keys.includes(key));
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

  /** Takes up work whose table the engine has just made. */
  replace(opened: Opened): void {
    this.status = null;
    this.adopt(opened);
  }

  /** The engine no longer holds the table. */
  close(): void {
    this.opened = this.status = null;
  }

  /** Takes up work on the table that is open, and leaves the history to the caller. */
  adopt(opened: Opened): void {
    const rule = this.opened?.work.task.cutoffRule;
    if (rule) place.formerRules = { ...place.formerRules, [rule.by]: rule };
    this.opened = opened;
    this.synced = engine().sync(opened.work, ++this.revision);
  }
}

export const session = new Session();

import type { ModelInfo, ModelKind } from '@shared/models/model';
import { findModel, MODELS } from '@shared/models/registry';
import { attempt, type Outcome } from '@shared/problem';
import type { EngineApi, EngineEvents, RowRange } from '@shared/protocol';
import type { ReadingOptions } from '@shared/table/reading';
import { findColumn } from '@shared/task/dataset';
import { suggestTask } from '@shared/task/suggest';
import type { Task } from '@shared/task/task';
import { type Cell, type CellRows, listCellRows } from '@shared/views/cell-rows';
import type { ReportSnapshot } from '@shared/views/report';
import type { ResultView } from '@shared/views/result-view';
import type { RowView } from '@shared/views/rows';
import type { TableSummary } from '@shared/views/table-summary';
import type { Source, Work } from '@shared/work';
import { cancel, createCancelFlag, throwIfCancelled } from './cancellation';
import { Fits, type Pools } from './fits';
import { OpenTable } from './open-table';
import { type Plan, planModel, type PlannedModel, planTask } from './plan';

const STATUS_EVERY_MS = 8;

function infoOf({ id, label, summary, settings }: ModelKind): ModelInfo {
  return { id, label, summary, settings };
}

/** Answers the window. Its state follows from the open table and the last work that it was sent. */
export class Engine implements EngineApi {
  private readonly fits: Fits;
  private opened: OpenTable | null = null;
  private opening = createCancelFlag();
  private plan: Plan | null = null;
  private statusTimer: NodeJS.Timeout | null = null;

  constructor(
    private readonly pools: Pools,
    private readonly pathOf: (source: string) => Promise<string>,
    private readonly events: EngineEvents,
  ) {
    this.fits = new Fits(pools, () => {
      this.statusTimer ??= setTimeout(() => this.sendStatus(), STATUS_EVERY_MS);
    });
  }

  catalogue(): ModelInfo[] {
    return MODELS.map(infoOf);
  }

  openTable(source: Source, reading: ReadingOptions): Promise<Outcome<TableSummary>> {
    this.cancelOpening();
    const flag = (this.opening = createCancelFlag());
    return attempt(async () => {
      const input = { path: await this.pathOf(source.id), options: reading };
      const table = await this.pools.quick.run('read', input, {
        flag,
        onProgress: ({ share }) => this.events.readingProgress(share),
      });
      throwIfCancelled(flag);
      this.opened = new OpenTable(table, reading);
      this.plan = null;
      return this.opened.summary;
    });
  }

  cancelOpening(): void {
    cancel(this.opening);
  }

  rows(range: RowRange): Promise<RowView[]> {
    return this.open.rows(range, this.pools.quick);
  }

  suggestTask(target: string | null): Task {
    const { table } = this.open;
    return suggestTask(table, target === null ? undefined : findColumn(table, target));
  }

  sync(work: Work, revision: number): void {
    const task = planTask(this.open.table, this.open.key, work.task, this.plan?.task);
    const models = work.models.map((model) => planModel(task, model, this.pools.slow.size));
    this.plan = { work, revision, task, models };
    this.fits.follow(models);
    this.sendStatus();
  }

  blame(keys: string[]): void {
    for (const key of keys) this.fits.blame(key);
  }

  fit(model: string): void {
    const planned = this.find(model);
    if (planned) this.fits.start(planned);
    this.sendStatus();
  }

  cancel(model: string): void {
    const planned = this.find(model);
    if (planned) this.fits.cancel(planned);
  }

  result(model: string): ResultView | null {
    const planned = this.find(model);
    const result = planned && this.fits.result(planned);
    return result ? this.fits.view(planned, result) : null;
  }

  cellRows(model: string, cell: Cell, start: number): CellRows | null {
    const planned = this.find(model);
    const result = planned && this.fits.result(planned);
    return result && this.plan
      ? listCellRows(result, this.open.table.columns, this.plan.work.task, cell, start)
      : null;
  }

  reportSnapshot(): ReportSnapshot {
    if (!this.plan) throw new Error('There is no work to report');
    const { work, task, models } = this.plan;
    const reported = models.flatMap((planned) => {
      const result = this.fits.result(planned);
      if (!result) return [];
      const { model } = planned;
      const evaluation = this.fits.evaluation(result, work.task);
      return [
        { model, info: infoOf(findModel(model.kind)), result: this.fits.view(planned, result), evaluation },
      ];
    });
    return {
      options: work.report,
      task: work.task,
      table: this.open.summary,
      taskSummary: task.summary,
      models: reported,
      unfitted: models.filter((planned) => !this.fits.result(planned)).map(({ model }) => model.name),
      date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }),
    };
  }

  private get open(): OpenTable {
    if (!this.opened) throw new Error('No table is open');
    return this.opened;
  }

  private find(id: string): PlannedModel | undefined {
    return this.plan?.models.find(({ model }) => model.id === id);
  }

  private sendStatus(): void {
    if (this.statusTimer) clearTimeout(this.statusTimer);
    this.statusTimer = null;
    if (!this.plan) return;
    const { work, revision, task, models } = this.plan;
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

import { LRUCache } from 'lru-cache';
import type { Outcome } from '@shared/core/problem';
import type { TableFile } from '@shared/core/work/source';
import { furtherFiles, type Source, type Work } from '@shared/core/work/work';
import type { Access, WindowApi } from '@shared/queries/protocol';
import type { OpenTable } from '@shared/queries/query';
import type { Table } from '@shared/table/table';
import { cancellation, type CancelFlag } from '../threads/cancellation';
import type { RunOptions } from '../threads/pool';
import type { Pools } from '../threads/pools';
import { JobCache } from '../workspace/job-cache';
import { isMadeAlike, isReadAlike } from '../workspace/open-table';
import { hashOf } from '../workspace/plan';
import { Workspace } from '../workspace/workspace';
import { FitJournal } from './journal';
import { Queue, type QueuedKind } from './queue';
import { SessionFolder } from './session-folder';

/** Each status costs the window a redraw, on cores that the fits need. */
const PROGRESS_EVERY_MS = 120;
/** As the user set it, as it is detected, and with the kinds that were chosen. */
const READINGS_KEPT = 3;

/** The engine's side of the window: the workspace that the window shows, and what keeps the two in step. */
export class Session {
  readonly queue = new Queue();
  /** Held only so that they can be cancelled. */
  readonly exports = new JobCache<string>(1);
  readonly folder: SessionFolder;
  readonly journal: FitJournal;
  /** Null until a file has been opened. */
  held: Workspace | null = null;
  /** Of the window's work; null until the window has taken up the file that is open. */
  revision: number | null = null;
  /** A changed table. It replaces the workspace's at the moment that the window sends work on it. */
  offered: OpenTable | null = null;
  /** A file that may replace the table, as it was read. Each answer about it would otherwise read it again. */
  readonly candidates = new LRUCache<string, Table>({ max: READINGS_KEPT });
  private statusTimer: NodeJS.Timeout | undefined;

  constructor(
    readonly pools: Pools,
    folder: string,
    readonly pathOf: (source: Source, access: Access) => Promise<string>,
    readonly window: WindowApi,
  ) {
    this.folder = new SessionFolder(folder, pools.slow, (failure) => window.recoveryFailed(failure));
    this.journal = new FitJournal(folder);
  }

  /** The workspace that the window's calls are about. Those that were sent about the file before have none. */
  get shown(): Workspace | null {
    return this.revision === null ? null : this.held;
  }

  /** Queues a job on the workspace that the window shows. It is dropped if another file is opened before its turn. */
  queueFor<Value>(
    kind: QueuedKind,
    work: (space: Workspace, flag: CancelFlag) => Promise<Value>,
    key?: string,
  ): Promise<Outcome<Value>> {
    const space = this.shown;
    const checked = (flag: CancelFlag): Promise<Value> =>
      space && space === this.shown ? work(space, flag) : Promise.reject(cancellation());
    return this.queue.add(kind, checked, key);
  }

  /** For a job on a file, whose progress the window shows beside a Cancel button. */
  fileWork(flag: CancelFlag): RunOptions {
    return { flag, onProgress: ({ share }) => this.window.fileProgress(share) };
  }

  readablePath(source: Source): Promise<string> {
    return this.folder.keep(source, () => this.pathOf(source, 'read'));
  }

  newRowsPath(source: Source): Promise<string> {
    // A test table is kept with the work's other sources.
    if (this.folder.hasCopy(source)) return this.readablePath(source);
    return this.folder.keepNewRows(source, () => this.pathOf(source, 'read'));
  }

  /** Reads the file only where neither the workspace nor the session folder holds what it would give. */
  async read(file: TableFile, flag: CancelFlag): Promise<Table> {
    const { source, reading: options } = file;
    const open = this.held?.plan.table;
    if (open && isReadAlike(open.recipe, file)) return open.asRead;
    if (open && furtherFiles(open.recipe).some((other) => isReadAlike(other, file)))
      return open.further[source.id];
    const table =
      this.candidates.get(hashOf(source, options)) ??
      (await this.folder.table(file, this.pools.quick)) ??
      (await this.pools.quick.run(
        'read',
        { path: await this.readablePath(source), options },
        this.fileWork(flag),
      ));
    return { ...table, name: source.name };
  }

  async readCandidate(file: TableFile, flag: CancelFlag): Promise<Table> {
    const table = await this.read(file, flag);
    this.candidates.set(hashOf(file.source, file.reading), table);
    return table;
  }

  createWorkspace(table: OpenTable, work: Work): Workspace {
    return new Workspace(table, work, {
      pools: this.pools,
      files: {
        pathOf: (source) => this.newRowsPath(source),
        read: (file, flag) => this.read(file, flag),
        progress: (share) => this.window.fileProgress(share),
      },
      blamed: this.journal.blamed,
      onChange: (change) => this.sendStatus(change === 'end' ? 'now' : 'soon'),
    });
  }

  /** Makes it the workspace that is open. Nothing is fitted until the window sends its work. */
  begin(space: Workspace, { isRecovered = false } = {}): void {
    this.pools.slow.warmUp();
    this.pools.side.warmUp(1);
    // The last file's copy stays too: main's record of the work may still name it.
    const files = [space, this.held ?? space].flatMap(({ plan: { work } }) => [work, ...furtherFiles(work)]);
    // After a crash, an undo may still bring back a source that the work no longer names.
    if (!isRecovered) void this.folder.forgetSourcesBut(files.map(({ source }) => source));
    if (this.held !== space) this.held?.close();
    this.held = space;
    this.candidates.clear();
    this.revision = null;
    this.journal.record(space.fits.running());
  }

  sync(work: Work, revision: number): void {
    const space = this.held;
    const table = [this.offered, space?.plan.table].find((table) => table && isMadeAlike(table.recipe, work));
    // An edit that was on its way while another file was opened belongs to the old one.
    if (!space || !table) return;
    const taskBefore = this.shown?.plan.task.key;
    const isFitting = space.follow(work, table) && space.plan.task.key === taskBefore;
    this.revision = revision;
    // After a slider's move the next news is often the result itself.
    this.sendStatus(isFitting ? 'soon' : 'now');
  }

  /** To be called whenever a fit may have started or ended. */
  sendStatus(when: 'now' | 'soon' = 'now'): void {
    const { held, revision } = this;
    if (!held) return;
    this.journal.record(held.fits.running());
    if (when === 'soon')
      return void (this.statusTimer ??= setTimeout(() => this.sendStatus(), PROGRESS_EVERY_MS));
    clearTimeout(this.statusTimer);
    this.statusTimer = undefined;
    if (revision === null) return;
    this.window.status({ revision, ...held.status });
    this.folder.keepResults(
      () =>
        new Map(
          this.held?.snapshot.results
            .map((one) => one.unshifted ?? one)
            .map(({ key, result }) => [key, result]),
        ),
    );
  }
}

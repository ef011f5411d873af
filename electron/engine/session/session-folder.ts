import { constants, existsSync } from 'node:fs';
import { access, chmod, copyFile, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import filenamify from 'filenamify';
import { LIMITS } from '@shared/core/limits';
import type { TableFile } from '@shared/core/work/source';
import type { Source } from '@shared/core/work/work';
import type { RecoveryFailure } from '@shared/queries/schemas/main';
import type { Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { draftName } from '../disk/drafts';
import { causeOf } from '../disk/write-whole';
import type { Pool } from '../threads/pool';
import { hashOf } from '../workspace/plan';

/** A drag passes through many results, few of which are worth keeping. */
const KEEP_EVERY_MS = 1_000;
/** In UTF-16 units, each of up to three of the 255 bytes that a file system allows. */
const LONGEST_NAME = 80;

async function canCopy(path: string): Promise<boolean> {
  const found = await access(path, constants.R_OK)
    .then(() => stat(path))
    .catch(() => null);
  return found !== null && found.isFile() && found.size <= LIMITS.fileBytes;
}

async function removeAllBut(folder: string, isKept: (name: string) => boolean): Promise<void> {
  const others = (await readdir(folder).catch(() => [])).filter((name) => !isKept(name));
  await Promise.all(others.map((name) => rm(join(folder, name), { recursive: true, force: true })));
}

/**
 * The engine's own files: copies of the files in use, and the current results. They let the work outlive a
 * crash, and be saved whatever has since happened to the original. Main removes them when Sepal quits.
 */
export class SessionFolder {
  private timer: NodeJS.Timeout | undefined;
  private writing = Promise.resolve();
  private keptSources: string[] = [];
  /** The ids of the sources that are being opened or exported, once for each use. */
  private readonly inUse: string[] = [];
  /** By the source's id, the path to read. */
  private readonly newRows = new Map<string, Promise<string>>();

  constructor(
    private readonly folder: string,
    private readonly pool: Pool,
    private readonly onFailure: (failure: RecoveryFailure) => void,
  ) {}

  copyOf({ id, name }: Source, shelf: 'sources' | 'new-rows' = 'sources'): string {
    return join(this.folder, shelf, id, filenamify(name, { maxLength: LONGEST_NAME }));
  }

  hasCopy(source: Source): boolean {
    return existsSync(this.copyOf(source));
  }

  /** Where to write a source's bytes, before `adopt` makes them its copy. */
  async draftOf(id: string): Promise<string> {
    await mkdir(join(this.folder, 'sources', id), { recursive: true, mode: 0o700 });
    return join(this.folder, 'sources', id, '.draft');
  }

  async adopt(source: Source, unpacked?: string): Promise<void> {
    const draft = await this.draftOf(source.id);
    await rename(unpacked ?? draft, this.copyOf(source));
  }

  /** The path to read. Where no copy can be made it is the original's, whose reader then names any fault. */
  keep(source: Source, original: () => Promise<string>): Promise<string> {
    // Rows that were predicted are kept as they were then.
    return this.copy(() => this.newRows.get(source.id) ?? original(), this.copyOf(source));
  }

  /** Likewise for rows to predict. One such file is shown at a time, so its copy takes the place of the last. */
  keepNewRows(source: Source, original: () => Promise<string>): Promise<string> {
    const replace = async (): Promise<string> => {
      await this.forgetNewRowsBut(source);
      return this.copy(original, this.copyOf(source, 'new-rows'));
    };
    const path = this.newRows.get(source.id) ?? replace();
    this.newRows.set(source.id, path);
    return path;
  }

  async forgetNewRowsBut(source?: Source): Promise<void> {
    const isKept = (id: string): boolean => id === source?.id || this.inUse.includes(id);
    for (const id of this.newRows.keys()) if (!isKept(id)) this.newRows.delete(id);
    await removeAllBut(join(this.folder, 'new-rows'), isKept).catch(() => {});
  }

  /** A project's table is as the Sepal that saved it read the source, so reading that again may not give it back. */
  keepTable(file: TableFile, table: Table, pool: Pool): Promise<void> {
    return pool
      .run('writeKeptTable', { path: this.tablePath(file), table })
      .catch((error: unknown) => this.report('results', error));
  }

  async table(file: TableFile, pool: Pool): Promise<Table | null> {
    const path = this.tablePath(file);
    return existsSync(path) ? pool.run('readKeptTable', { path }) : null;
  }

  /** Spares the source's files for as long as it is in use. */
  async whileUsing<Value>(id: string, use: () => Promise<Value>): Promise<Value> {
    this.inUse.push(id);
    try {
      return await use();
    } finally {
      this.inUse.splice(this.inUse.indexOf(id), 1);
    }
  }

  /** What cannot be removed now, such as a file that an export is reading on Windows, goes the next time. */
  async forgetSourcesBut(sources: Source[]): Promise<void> {
    this.keptSources = sources.map(({ id }) => id);
    const isKept = (id: string): boolean => this.keptSources.includes(id) || this.inUse.includes(id);
    await removeAllBut(join(this.folder, 'sources'), isKept).catch(() => {});
  }

  /** A result that cannot be written or read costs only a refit after a crash, so the work goes on. */
  keepResults(current: () => Map<string, Result>): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.writing = this.writing
        .then(() => this.writeResults(current()))
        .catch((error: unknown) => this.report('results', error));
    }, KEEP_EVERY_MS);
  }

  async result(key: string): Promise<Result | null> {
    const path = join(this.folder, 'results', key);
    if (!existsSync(path)) return null;
    return this.pool.run('readResult', { path }).catch(() => null);
  }

  private report(risk: RecoveryFailure['risk'], error: unknown): void {
    this.onFailure({ risk, cause: causeOf(error) });
  }

  private async copy(original: () => Promise<string>, copy: string): Promise<string> {
    if (existsSync(copy)) return copy;
    const path = await original();
    if (!(await canCopy(path))) return path;
    const draft = join(dirname(copy), draftName());
    try {
      await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
      await copyFile(path, draft, constants.COPYFILE_FICLONE);
      // A copy of a read-only file is read-only too, and Windows would not let it be removed.
      await chmod(draft, 0o600);
      await rename(draft, copy);
      return copy;
    } catch (error) {
      await rm(draft, { force: true }).catch(() => {});
      this.report('file', error);
      return path;
    }
  }

  private tablePath({ source, reading }: TableFile): string {
    return join(this.folder, 'sources', source.id, `.table-${hashOf(reading)}`);
  }

  private async writeResults(results: Map<string, Result>): Promise<void> {
    const folder = join(this.folder, 'results');
    if (results.size > 0) await mkdir(folder, { recursive: true, mode: 0o700 });
    await removeAllBut(folder, (key) => results.has(key));
    for (const [key, result] of results) {
      const path = join(folder, key);
      if (!existsSync(path)) await this.pool.run('writeResult', { path, result });
    }
  }
}

import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import filenamify from 'filenamify';
import { LIMITS } from '@shared/core/limits';
import type { Recipe, Source } from '@shared/core/work/work';
import type { Table } from '@shared/table/table';
import type { Result } from '@shared/validation/result';
import { createCancelFlag } from '../threads/cancellation';
import type { Pool } from '../threads/pool';
import { hashOf } from '../workspace/plan';

/** A drag passes through many results, few of which are worth keeping. */
const KEEP_EVERY_MS = 1_000;
/** In UTF-16 units, each of up to three of the 255 bytes that a file system allows. */
const LONGEST_NAME = 80;

async function removeAllBut(folder: string, isKept: (name: string) => boolean): Promise<void> {
  const others = (await readdir(folder).catch(() => [])).filter((name) => !isKept(name));
  await Promise.all(others.map((name) => rm(join(folder, name), { recursive: true, force: true })));
}

/**
 * The engine's own files: a copy of the open file, and the current results. They let the work outlive a
 * crash, and be saved whatever has since happened to the original. Main removes them when Sepal quits.
 */
export class SessionFolder {
  private timer: NodeJS.Timeout | undefined;
  private writing = Promise.resolve();
  private keptSources: string[] = [];
  /** The ids of the sources that are being opened, once for each opening. */
  private readonly opening: string[] = [];

  constructor(
    private readonly folder: string,
    private readonly pool: Pool,
  ) {}

  copyOf({ id, name }: Source): string {
    return join(this.folder, 'sources', id, filenamify(name, { maxLength: LONGEST_NAME }));
  }

  hasCopy(source: Source): boolean {
    return existsSync(this.copyOf(source));
  }

  /** Where to write a source's bytes, before `adopt` makes them its copy. */
  async draftOf(id: string): Promise<string> {
    await mkdir(join(this.folder, 'sources', id), { recursive: true, mode: 0o700 });
    return join(this.folder, 'sources', id, '.draft');
  }

  async adopt(source: Source): Promise<void> {
    await rename(await this.draftOf(source.id), this.copyOf(source));
  }

  /** The path to read. Where no copy can be made it is the original's, whose reader then names any fault. */
  async keep(source: Source, original: () => Promise<string>): Promise<string> {
    if (this.hasCopy(source)) return this.copyOf(source);
    const path = await original();
    try {
      const found = await stat(path);
      if (!found.isFile() || found.size > LIMITS.fileBytes) return path;
      const draft = await this.draftOf(source.id);
      await copyFile(path, draft, constants.COPYFILE_FICLONE);
      // A copy of a read-only file is read-only too, and Windows would not let it be removed.
      await chmod(draft, 0o600);
      await this.adopt(source);
      return this.copyOf(source);
    } catch {
      return path;
    }
  }

  /** A project's table is as the Sepal that saved it read the source, so reading that again may not give it back. */
  keepTable(recipe: Recipe, table: Table, pool: Pool): Promise<void> {
    return pool.run('writeKeptTable', { path: this.tablePath(recipe), table }, { flag: createCancelFlag() });
  }

  async table(recipe: Recipe, pool: Pool): Promise<Table | null> {
    const path = this.tablePath(recipe);
    return existsSync(path) ? pool.run('readKeptTable', { path }, { flag: createCancelFlag() }) : null;
  }

  /** Spares the source's files for as long as it is being opened. */
  async whileOpening<Value>(id: string, open: () => Promise<Value>): Promise<Value> {
    this.opening.push(id);
    try {
      return await open();
    } finally {
      this.opening.splice(this.opening.indexOf(id), 1);
    }
  }

  /** What cannot be removed now, such as a file that an export is reading on Windows, goes the next time. */
  async forgetSourcesBut(sources: Source[]): Promise<void> {
    this.keptSources = sources.map(({ id }) => id);
    const isKept = (id: string): boolean => this.keptSources.includes(id) || this.opening.includes(id);
    await removeAllBut(join(this.folder, 'sources'), isKept).catch(() => {});
  }

  /** A result that cannot be written or read costs only a refit after a crash, so failure is passed over. */
  keepResults(current: () => Map<string, Result>): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.writing = this.writing.then(() => this.writeResults(current())).catch(() => {});
    }, KEEP_EVERY_MS);
  }

  async result(key: string): Promise<Result | null> {
    const path = join(this.folder, 'results', key);
    if (!existsSync(path)) return null;
    return this.pool.run('readResult', { path }, { flag: createCancelFlag() }).catch(() => null);
  }

  private tablePath({ source, reading }: Recipe): string {
    return join(this.folder, 'sources', source.id, `.table-${hashOf(reading)}`);
  }

  private async writeResults(results: Map<string, Result>): Promise<void> {
    const folder = join(this.folder, 'results');
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await removeAllBut(folder, (key) => results.has(key));
    for (const [key, result] of results) {
      const path = join(folder, key);
      if (!existsSync(path))
        await this.pool.run('writeResult', { path, result }, { flag: createCancelFlag() });
    }
  }
}

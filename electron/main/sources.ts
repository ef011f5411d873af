import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { isProject, type Source } from '@shared/core/work/work';
import type { Access } from '@shared/queries/protocol';
import { isSameFile } from '../engine/disk/same-file';

/** The files that the user chose, and what for. The window knows them by an id, and so can name no other. */
export class Sources {
  private readonly granted = new Map<string, { path: string; access: Access[] }>();

  add(path: string, ...access: Access[]): Source {
    const id = randomUUID();
    this.granted.set(id, { path, access });
    return { id, name: basename(path) };
  }

  /** A project that was opened can be saved again; a table is never written to. */
  opened(path: string): Source {
    return isProject(path) ? this.add(path, 'read', 'write') : this.add(path, 'read');
  }

  /** Takes up a table that was open before a crash, under the id that the work knows it by. */
  restore(id: string, path: string): void {
    this.granted.set(id, { path, access: ['read'] });
  }

  /** Null for the table inside a project, which has no file of its own. */
  tablePath(id: string): string | null {
    return this.granted.get(id)?.path ?? null;
  }

  isOpenedTable(path: string): boolean {
    return [...this.granted.values()].some(
      (file) => !file.access.includes('write') && isSameFile(file.path, path),
    );
  }

  pathOf(id: string, access: Access): string {
    const file = this.granted.get(id);
    if (!file?.access.includes(access)) throw new Error(`The user did not choose that file to ${access}`);
    return file.path;
  }
}

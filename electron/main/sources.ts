import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type { Source } from '@shared/work';

/** The files that the user chose. The window knows them by an id, and so can name no other. */
export class Sources {
  private readonly paths = new Map<string, string>();

  add(path: string): Source {
    const id = randomUUID();
    this.paths.set(id, path);
    return { id, name: basename(path) };
  }

  pathOf(id: string): string {
    const path = this.paths.get(id);
    if (path === undefined) throw new Error('That file was not chosen by the user');
    return path;
  }
}

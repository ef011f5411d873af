import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import type { RecentProject } from '@shared/queries/protocol';
import { JsonFile } from './json-file';
import type { Sources } from './sources';

const MOST_RECENT = 6;

export class RecentProjects {
  private readonly file = new JsonFile(join(app.getPath('userData'), 'recent.json'), z.array(z.string()));

  constructor(private readonly sources: Sources) {}

  add(path: string): void {
    this.file.write(
      [path, ...(this.file.read() ?? []).filter((other) => other !== path)].slice(0, MOST_RECENT),
    );
    app.addRecentDocument(path);
  }

  list(): RecentProject[] {
    const paths = (this.file.read() ?? []).filter((path) => existsSync(path));
    return paths.map((path) => ({ source: this.sources.opened(path), folder: dirname(path) }));
  }
}

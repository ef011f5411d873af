import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';
import { attemptNow } from '@shared/core/problem';
import { furtherFiles, workSchema } from '@shared/core/work/work';
import type { Kept } from '@shared/queries/schemas/main';
import type { Commands } from './commands';
import { JsonFile } from './json-file';
import type { Sources } from './sources';

const storedSchema = z.object({
  work: workSchema,
  unsaved: z.boolean(),
  projectPath: z.string().nullable(),
  stamp: z.string().optional(),
  tablePath: z.string().nullable(),
  /** By the ids of the work's further sources. */
  furtherPaths: z.record(z.string(), z.string().nullable()).optional(),
});

/** The latest work. It outlives the window and the engine here, and a crash of the whole app on disk. */
export class KeptWork {
  /** Shared with the engine, and removed when Sepal quits in good order. */
  readonly folder = join(app.getPath('userData'), 'session');
  private readonly file: JsonFile<z.infer<typeof storedSchema> | null>;
  private kept: Kept | null = null;
  private recovered = false;

  constructor(
    private readonly sources: Sources,
    commands: Commands,
  ) {
    this.file = new JsonFile(join(this.folder, 'work.json'), storedSchema.nullable(), (cause) => {
      if (this.kept) commands.send({ name: 'recovery-failed', failure: { risk: 'work', cause } });
    });
    // A failure is announced once there is work to lose.
    attemptNow(() => mkdirSync(this.folder, { recursive: true, mode: 0o700 }));
    const stored = this.file.read();
    if (!stored) return;
    // The engine's copy is read first; the original serves where none could be made.
    if (stored.tablePath !== null) sources.restore(stored.work.source.id, stored.tablePath);
    for (const [id, path] of Object.entries(stored.furtherPaths ?? {}))
      if (path !== null) sources.restore(id, path);
    const project = stored.projectPath === null ? null : sources.add(stored.projectPath, 'read', 'write');
    this.kept = { work: stored.work, unsaved: stored.unsaved, project, stamp: stored.stamp };
    this.recovered = true;
  }

  get isUnsaved(): boolean {
    return this.kept?.unsaved ?? false;
  }

  /** `recovered` is true once, for work that a crash left behind. */
  take(): (Kept & { recovered: boolean }) | null {
    const { kept, recovered } = this;
    this.recovered = false;
    return kept && { ...kept, recovered };
  }

  keep(kept: Kept | null): void {
    this.kept = kept;
    if (!kept) return this.file.write(null);
    const projectPath = kept.project && this.sources.pathOf(kept.project.id, 'write');
    this.file.writeSoon({
      work: kept.work,
      unsaved: kept.unsaved,
      projectPath,
      stamp: kept.stamp,
      tablePath: this.sources.tablePath(kept.work.source.id),
      furtherPaths: Object.fromEntries(
        furtherFiles(kept.work).map(({ source: { id } }) => [id, this.sources.tablePath(id)]),
      ),
    });
  }

  /** What cannot be removed now, such as a file that a virus scanner holds, goes at the next exit. */
  discard(): void {
    this.keep(null);
    attemptNow(() => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 }));
  }
}

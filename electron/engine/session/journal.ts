import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attemptNow } from '@shared/core/problem';

const folderIn = (session: string): string => join(session, 'fitting');

/** For each launch of the app: a power cut or a kill of the whole app is no fit's fault. */
export function clearJournal(session: string): void {
  attemptNow(() => rmSync(folderIn(session), { recursive: true, force: true }));
}

/**
 * An empty file for each running fit, so that the next engine knows which fits this one died in. That engine
 * writes into the files, to tell them from its own. Sepal works without the journal, so failures are passed over.
 */
export class FitJournal {
  /** The keys of the fits that any engine died in, until they are started again. */
  readonly blamed = new Set<string>();
  /** Those that the last engine died in. */
  readonly interrupted: string[] = [];
  private readonly folder: string;
  private running: string[] = [];

  constructor(session: string) {
    this.folder = folderIn(session);
    attemptNow(() => {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      for (const key of readdirSync(this.folder)) {
        this.blamed.add(key);
        if (statSync(join(this.folder, key)).size === 0) this.interrupted.push(key);
        writeFileSync(join(this.folder, key), 'blamed');
      }
    });
  }

  record(running: string[]): void {
    for (const key of running.filter((key) => !this.running.includes(key))) {
      this.blamed.delete(key);
      attemptNow(() => writeFileSync(join(this.folder, key), ''));
    }
    for (const key of this.running.filter((key) => !running.includes(key)))
      attemptNow(() => rmSync(join(this.folder, key)));
    this.running = running;
  }
}

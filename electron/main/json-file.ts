import { readFileSync, writeFileSync } from 'node:fs';
import stubborn from 'stubborn-fs';
import type { z } from 'zod';
import { attemptNow } from '@shared/core/problem';
import { RETRY } from '../engine/disk/write-whole';

const WRITE_EVERY_MS = 200;

/** A small file of the app's own. Sepal works without it, so one that cannot be read or written is passed over. */
export class JsonFile<Value> {
  private pending: { value: Value; timer: NodeJS.Timeout } | null = null;

  constructor(
    private readonly path: string,
    private readonly schema: z.ZodType<Value>,
  ) {}

  read(): Value | null {
    const outcome = attemptNow(() => this.schema.parse(JSON.parse(readFileSync(this.path, 'utf8'))));
    return outcome.ok ? outcome.value : null;
  }

  write(value: Value): void {
    this.abandon();
    const draft = `${this.path}.tmp`;
    attemptNow(() => {
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
      stubborn.retry.renameSync(RETRY)(draft, this.path);
    });
  }

  /** Of many values in quick succession, only the last is written. */
  writeSoon(value: Value): void {
    const timer =
      this.pending?.timer ?? setTimeout(() => this.pending && this.write(this.pending.value), WRITE_EVERY_MS);
    this.pending = { value, timer };
  }

  abandon(): void {
    clearTimeout(this.pending?.timer);
    this.pending = null;
  }
}

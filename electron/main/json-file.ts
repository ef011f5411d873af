import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import stubborn from 'stubborn-fs';
import type { z } from 'zod';
import { attemptNow } from '@shared/core/problem';
import { causeOf, RETRY } from '../engine/disk/write-whole';

const WRITE_EVERY_MS = 200;

/** A small file of the app's own. Sepal works without it, so a failure to read or write it stops nothing. */
export class JsonFile<Value> {
  private pending: { value: Value; timer: NodeJS.Timeout } | null = null;

  constructor(
    private readonly path: string,
    private readonly schema: z.ZodType<Value>,
    private readonly onFailure: (cause: string) => void = () => {},
  ) {}

  read(): Value | null {
    const outcome = attemptNow(() => this.schema.parse(JSON.parse(readFileSync(this.path, 'utf8'))));
    return outcome.ok ? outcome.value : null;
  }

  write(value: Value): void {
    this.abandon();
    const draft = `${this.path}.tmp`;
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify(value), { mode: 0o600 });
      stubborn.retry.renameSync(RETRY)(draft, this.path);
    } catch (error) {
      this.onFailure(causeOf(error));
    }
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

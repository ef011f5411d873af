import { cancel, type CancelFlag, createCancelFlag } from './cancellation';
import type { JobInput, JobName, JobOutput } from './jobs';
import type { Pool } from './pool';

/** The jobs that look at a task or at results. Each is cancelled once the work no longer has a key that it needs. */
export class SideJobs {
  private current = new Set<string>();
  private readonly running = new Map<CancelFlag, string[]>();

  constructor(private readonly pool: Pool) {}

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    needs: string[],
  ): Promise<JobOutput<Name>> {
    const flag = createCancelFlag();
    this.running.set(flag, needs);
    this.cancelOutdated();
    try {
      return await this.pool.run(name, input, { flag });
    } finally {
      this.running.delete(flag);
    }
  }

  keepOnly(keys: string[]): void {
    this.current = new Set(keys);
    this.cancelOutdated();
  }

  private cancelOutdated(): void {
    for (const [flag, needs] of this.running) if (needs.some((key) => !this.current.has(key))) cancel(flag);
  }
}

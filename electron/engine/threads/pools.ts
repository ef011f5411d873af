import type { Host } from '@shared/pipeline/context';
import { JOBS, type JobInput, type JobName, type JobOutput } from '../jobs';
import { Pool } from './pool';

/**
 * Work runs on three pools, so that it waits only behind work of about its own length. A thread cannot be
 * interrupted, and in a single pool a slider's fit of 10 ms could wait for a fit of ten minutes.
 */
export interface Pools {
  /** For short fits, and for reading the table. */
  quick: Pool;
  /** For fits of up to hours. */
  slow: Pool;
  /** For jobs of seconds, such as a comparison, an animation, a save or an export. */
  side: Pool;
}

const HOST: Host = {
  poll() {},
  progress() {},
  now: () => performance.timeOrigin + performance.now(),
  runSubtasks: ({ name }, runs) => Promise.resolve(runs.map((run) => JOBS.subtask({ name, run }, HOST))),
};

/** Runs its jobs on the calling thread, which saves copying where there is no window to keep alive. */
export class InlinePool extends Pool {
  constructor() {
    super(new URL('about:blank'), 1);
  }

  override warmUp(): void {}

  override async run<Name extends JobName>(name: Name, input: JobInput<Name>): Promise<JobOutput<Name>> {
    return (await JOBS[name](input as never, HOST)) as JobOutput<Name>;
  }
}

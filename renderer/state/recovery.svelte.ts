import { explain, type Warning } from '@shared/core/problem';
import type { Work } from '@shared/core/work/work';
import { busy } from './busy.svelte';
import { engine, EngineStopped } from './engine';
import { session } from './session.svelte';

const DIED_READING = {
  code: 'engine-died',
  message: 'The engine stopped while reading it. It may be too large for this computer’s memory.',
};

/** Work whose table the engine lost in a crash. It is held until that is read again, or the user lets it go. */
class Recovery {
  work = $state.raw<Work | null>(null);
  /** Why the last reading failed. */
  problem = $state.raw<Warning | null>(null);
  private reading: Promise<string[]> | null = null;

  hold(work: Work): void {
    this.work = work;
    session.close();
  }

  /** Has the engine take the work up. Answers with the names of the models that an engine died fitting. */
  async read(): Promise<string[]> {
    if (!this.work) return [];
    return (this.reading ??= this.takeUp(this.work).finally(() => (this.reading = null)));
  }

  release(): void {
    this.work = this.problem = null;
  }

  private async takeUp(work: Work): Promise<string[]> {
    this.problem = null;
    const outcome = await busy
      .during('recover', `Reading ${work.source.name}`, () => engine().recover(work))
      .catch((error: unknown) => ({
        ok: false as const,
        problem: error instanceof EngineStopped ? DIED_READING : explain(error),
      }));
    if (!outcome.ok) {
      if (this.work) this.problem = outcome.problem;
      return [];
    }
    session.replace({ work, table: outcome.value.table });
    this.release();
    return outcome.value.interrupted;
  }
}

export const recovery = new Recovery();

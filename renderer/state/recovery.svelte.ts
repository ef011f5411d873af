import type { Warning } from '@shared/core/problem';
import type { Work } from '@shared/core/work/work';
import { engine } from './engine';
import { session } from './session.svelte';
import { makeTable, recipeOf } from './tables';
import { turns } from './turns.svelte';

/** Work whose table the engine lost in a crash. It is held until that is read again, or the user lets it go. */
class Recovery {
  work = $state.raw<Work | null>(null);
  /** Why the last reading failed. */
  problem = $state.raw<Warning | null>(null);
  private reading: Promise<unknown> = Promise.resolve();

  hold(work: Work): void {
    this.work = work;
    session.close();
  }

  /** Makes the table again, with the results that were kept for it. */
  async read(): Promise<void> {
    const { work } = this;
    if (!work) return;
    if (!turns.has('recover')) this.reading = turns.take('recover', () => this.takeUp(work));
    try {
      await this.reading;
    } finally {
      // However it ended, work that is still held needs its way out.
      if (this.work) this.problem ??= { code: 'unfinished', message: 'The table has not been read.' };
    }
  }

  release(): void {
    this.work = this.problem = null;
  }

  private async takeUp(work: Work): Promise<void> {
    this.problem = null;
    const outcome = await makeTable(recipeOf(work), null);
    if (!outcome.ok) return void (this.problem = outcome.problem);
    await engine().recover(work);
    session.replace({ work, table: outcome.value.table });
    this.release();
  }
}

export const recovery = new Recovery();

import type { Grid } from '@shared/views/grid';

/** The job on a file that is under way, shown with its progress and a Cancel button. */
class Busy {
  current = $state.raw<{ label: string; share: number } | null>(null);
  /** Of the file that is being read. */
  firstRows = $state.raw<Grid | null>(null);
  private jobs = 0;

  async during<Value>(label: string, job: () => Promise<Value>): Promise<Value> {
    this.jobs++;
    this.current = { label, share: 0 };
    try {
      return await job();
    } finally {
      if (--this.jobs === 0) this.current = this.firstRows = null;
    }
  }

  advance(share: number): void {
    this.current &&= { ...this.current, share };
  }
}

export const busy = new Busy();

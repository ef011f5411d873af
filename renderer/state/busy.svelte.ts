import type { Grid } from '@shared/present/grid';

/** The jobs on files that are under way. The latest is shown with its progress and a Cancel button. */
class Busy {
  share = $state(0);
  /** Of the file that is being read. */
  firstRows = $state.raw<Grid | null>(null);
  private jobs = $state.raw<{ label: string }[]>([]);

  get label(): string | undefined {
    return this.jobs.at(-1)?.label;
  }

  async during<Value>(label: string, work: () => Promise<Value>): Promise<Value> {
    const job = { label };
    this.jobs = [...this.jobs, job];
    this.share = 0;
    try {
      return await work();
    } finally {
      this.jobs = this.jobs.filter((other) => other !== job);
    }
  }
}

export const busy = new Busy();

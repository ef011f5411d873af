import type { Grid } from '@shared/present/grid';

type Kind = 'open' | 'change' | 'preview' | 'recover' | 'save' | 'predict' | 'export';

/** The calls on files that the engine has yet to answer. The oldest is shown with its progress and a Cancel button. */
class Busy {
  share = $state(0);
  /** Of the file that is being read. */
  firstRows = $state.raw<Grid | null>(null);
  private jobs = $state.raw<{ kind: Kind; label: string }[]>([]);

  get label(): string | undefined {
    return this.jobs.at(0)?.label;
  }

  has(...kinds: Kind[]): boolean {
    return this.jobs.some(({ kind }) => kinds.includes(kind));
  }

  async during<Value>(kind: Kind, label: string, work: () => Promise<Value>): Promise<Value> {
    const job = { kind, label };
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

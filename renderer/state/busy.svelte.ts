/** The job on a file that is under way, shown with its progress and a Cancel button. */
class Busy {
  current = $state.raw<{ label: string; share: number } | null>(null);
  private jobs = 0;

  async during<Value>(label: string, job: () => Promise<Value>): Promise<Value> {
    this.jobs++;
    this.current = { label, share: 0 };
    try {
      return await job();
    } finally {
      if (--this.jobs === 0) this.current = null;
    }
  }

  advance(share: number): void {
    this.current &&= { ...this.current, share };
  }
}

export const busy = new Busy();

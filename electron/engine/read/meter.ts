import type { OnProgress } from '@shared/core/progress';
const CELLS_PER_REPORT = 64;

/** Joins the passes over a file into one share that never goes back. */
export class Meter {
  private share = 0;
  private cells = 0;

  constructor(private readonly progress: OnProgress) {}

  readonly tick = (cells: number = 1): void => {
    this.cells += cells;
    if (this.cells < CELLS_PER_REPORT) return;
    this.cells = 0;
    this.progress(this.share);
  };

  pass(from: number, to: number): OnProgress {
    return (share) => {
      this.share = Math.max(this.share, from + share * (to - from));
      this.progress(this.share);
    };
  }

  /** For a look at the file's start, which can be cancelled but is no progress. */
  readonly glance = this.pass(0, 0);
  readonly survey = this.pass(0, 0.2);
  readonly rows = this.pass(0.2, 0.95);
}

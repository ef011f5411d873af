import { describeTimeLeft, Pace } from '@shared/present/time-left';
import type { Status } from '@shared/queries/protocol';

/** How long each running fit has to go. */
class TimeLeft {
  private fits = $state.raw<{ id: string; pace: Pace; seconds: number | null }[]>([]);

  follow({ models }: Status): void {
    this.fits = models.flatMap(({ id, state }) => {
      if (state.is !== 'fitting') return [];
      const pace = this.fits.find((fit) => fit.id === id)?.pace ?? new Pace();
      return { id, pace, seconds: pace.secondsLeft(state.share, performance.now()) };
    });
  }

  /** Null while it is too early to tell. */
  of(model: string): string | null {
    const seconds = this.fits.find(({ id }) => id === model)?.seconds ?? null;
    return seconds === null ? null : describeTimeLeft(seconds);
  }
}

export const timeLeft = new TimeLeft();

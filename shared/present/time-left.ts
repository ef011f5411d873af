import { formatSeconds } from '../core/format';

/** A pace is not trusted until it has been watched this long. */
const LEAST_MS = 2000;

/** Follows one job from its first progress, so that its wait for a thread does not count. */
export class Pace {
  private first: { share: number; ms: number } | null = null;

  /** Null while it is too early to tell. */
  secondsLeft(share: number, ms: number): number | null {
    if (share === 0) return null;
    if (!this.first || share < this.first.share) this.first = { share, ms };
    const [done, elapsed] = [share - this.first.share, ms - this.first.ms];
    return done > 0 && elapsed >= LEAST_MS ? (elapsed * (1 - share)) / done / 1000 : null;
  }
}

export function describeTimeLeft(seconds: number): string {
  return `about ${seconds < 60 ? `${Math.max(1, Math.ceil(seconds))} s` : formatSeconds(seconds)} left`;
}

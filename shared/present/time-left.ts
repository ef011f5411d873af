import { formatSeconds } from '../core/format';

/** Work starts slowly, so its pace is trusted only over this much time and progress, or over a long time. */
const [LEAST_MS, LEAST_SHARE, LONG_MS] = [2000, 0.2, 15_000];

/** Follows one job from its first progress, so that its wait for a thread does not count. */
export class Pace {
  private first: { share: number; ms: number } | null = null;

  /** Null while it is too early to tell. */
  secondsLeft(share: number, ms: number): number | null {
    if (share === 0) return null;
    if (!this.first || share < this.first.share) this.first = { share, ms };
    const [done, elapsed] = [share - this.first.share, ms - this.first.ms];
    const isTrusted = elapsed >= (done >= LEAST_SHARE ? LEAST_MS : LONG_MS);
    return done > 0 && isTrusted ? (elapsed * (1 - share)) / done / 1000 : null;
  }
}

export function describeTimeLeft(seconds: number): string {
  return `about ${seconds < 60 ? `${Math.max(1, Math.ceil(seconds))} s` : formatSeconds(seconds)} left`;
}

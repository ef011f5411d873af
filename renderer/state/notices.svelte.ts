import { quote } from '@shared/core/format';
import type { Outcome, Warning } from '@shared/core/problem';

export interface NoticeAction {
  label: string;
  run: () => void;
}

interface Notice {
  tone: 'danger' | 'good' | 'note';
  message: string;
  actions?: NoticeAction[];
  /** It is shown only while this is true. */
  holds?: () => boolean;
}

const SHOWN_MS = 12_000;

/** The one message that floats over the window. Bad news stays until it is dismissed or outdated. */
class Notices {
  private latest = $state.raw<Notice | null>(null);
  /** Nothing outdates it: it gives way to the latest notice, and returns until it is dismissed. */
  standing = $state.raw<Notice | null>(null);

  get current(): Notice | null {
    return this.latest && this.latest.holds?.() !== false ? this.latest : this.standing;
  }

  show(notice: Notice): void {
    this.latest = notice;
    if (notice.tone !== 'danger') setTimeout(() => this.latest === notice && this.outdate(), SHOWN_MS);
  }

  fail(message: string, actions?: NoticeAction[]): void {
    this.show({ tone: 'danger', message, actions });
  }

  /** The user's own Cancel is no news. */
  readonly report = (problem: Warning | null): void => {
    if (problem && problem.code !== 'cancelled') this.fail(problem.message);
  };

  /** Says how saving a file went; null is a cancelled dialog. */
  saved(outcome: Outcome<string | null>, remark: string = ''): void {
    if (!outcome.ok) return this.report(outcome.problem);
    if (outcome.value === null) return;
    const actions = [{ label: 'Show in folder', run: () => void window.sepal.call('showLastSaved') }];
    this.show({ tone: 'good', message: `Saved ${quote(outcome.value)}${remark}.`, actions });
  }

  outdate(): void {
    this.latest = null;
  }

  /** Dismisses the one that is shown. */
  clear(): void {
    if (this.current === this.latest) this.latest = null;
    else this.standing = null;
  }
}

export const notices = new Notices();

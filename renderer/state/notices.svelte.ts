export interface NoticeAction {
  label: string;
  run: () => void;
}

export interface Notice {
  tone: 'danger' | 'good';
  message: string;
  actions?: NoticeAction[];
}

const GOOD_NEWS_MS = 8_000;

/** The one message that floats over the window. Bad news stays until it is dismissed or outdated. */
class Notices {
  current = $state.raw<Notice | null>(null);

  show(notice: Notice): void {
    this.current = notice;
    if (notice.tone === 'good') setTimeout(() => this.current === notice && this.clear(), GOOD_NEWS_MS);
  }

  fail(message: string, actions?: NoticeAction[]): void {
    this.show({ tone: 'danger', message, actions });
  }

  clear(): void {
    this.current = null;
  }
}

export const notices = new Notices();

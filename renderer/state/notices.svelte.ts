export interface NoticeAction {
  label: string;
  run: () => void;
}

export interface Notice {
  tone: 'danger' | 'good' | 'note';
  message: string;
  actions?: NoticeAction[];
}

const SHOWN_MS = 12_000;

/** The one message that floats over the window. Bad news stays until it is dismissed or outdated. */
class Notices {
  current = $state.raw<Notice | null>(null);

  show(notice: Notice): void {
    this.current = notice;
    if (notice.tone !== 'danger') setTimeout(() => this.current === notice && this.clear(), SHOWN_MS);
  }

  fail(message: string, actions?: NoticeAction[]): void {
    this.show({ tone: 'danger', message, actions });
  }

  clear(): void {
    this.current = null;
  }
}

export const notices = new Notices();

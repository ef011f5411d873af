import { notices } from '../../state/notices.svelte';

type Encode = (progress: (share: number) => void, signal: AbortSignal) => Promise<Uint8Array | null>;

/** The GIF that is being made. It goes on when the user leaves Explore. */
class Gif {
  share = $state<number | null>(null);
  private encoding = new AbortController();

  async save(title: string, encode: Encode): Promise<void> {
    this.share = 0;
    this.encoding = new AbortController();
    try {
      const bytes = await encode((share) => (this.share = share), this.encoding.signal);
      if (bytes) notices.saved(await window.sepal.call('savePicture', title, 'gif', bytes));
    } finally {
      this.share = null;
    }
  }

  cancel(): void {
    this.encoding.abort();
  }
}

export const gif = new Gif();

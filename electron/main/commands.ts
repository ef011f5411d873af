import type { WebContents } from 'electron';
import { CHANNELS } from '@shared/queries/protocol';
import type { Command } from '@shared/queries/schemas/main';

/** Commands for the window, held back until it can carry them out: a file may be named before there is one. */
export class Commands {
  private readonly waiting: Command[] = [];
  private window: WebContents | null = null;

  send(command: Command): void {
    if (this.window) this.window.send(CHANNELS.command, command);
    else this.waiting.push(command);
  }

  deliverTo(window: WebContents): void {
    // The page that replaces a crashed one says in its turn when it is ready.
    if (!this.window) window.once('render-process-gone', () => (this.window = null));
    this.window = window;
    for (const command of this.waiting.splice(0)) this.send(command);
  }
}

import type { WebContents } from 'electron';
import { CHANNELS, type Command } from '@shared/protocol';

/** Commands for the window, held back until it can carry them out: a file may be named before there is one. */
export class Commands {
  private readonly waiting: Command[] = [];
  private window: WebContents | null = null;

  send(command: Command): void {
    if (this.window) this.window.send(CHANNELS.command, command);
    else this.waiting.push(command);
  }

  deliverTo(window: WebContents): void {
    this.window = window;
    for (const command of this.waiting.splice(0)) this.send(command);
  }
}

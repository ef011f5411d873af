import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { MessageChannelMain, utilityProcess, type UtilityProcess, type WebContents } from 'electron';
import { PATH_CALLS, validated } from '@shared/queries/calls';
import { openChannel } from '@shared/queries/channel';
import { CHANNELS, type PathApi } from '@shared/queries/protocol';
import { clearJournal } from '../engine/session/journal';
import type { Sources } from './sources';

const SCRIPT = fileURLToPath(new URL('./engine.js', import.meta.url));
/** Keeps an engine that dies as it starts from taking a whole core. */
const RESTART_AFTER_MS = 200;

/** The engine's utility process, started again whenever it dies. */
export class EngineProcess {
  private child: UtilityProcess;
  private window: WebContents | null = null;
  private stopped = false;
  private isRunning = false;

  constructor(
    private readonly sources: Sources,
    private readonly folder: string,
  ) {
    clearJournal(folder);
    this.child = this.spawn();
  }

  /** Gives the window and the engine the two ends of a channel, so that their talk bypasses main. */
  connect(window: WebContents): void {
    this.window = window;
    const { port1, port2 } = new MessageChannelMain();
    this.child.postMessage(null, [port1]);
    window.postMessage(CHANNELS.enginePort, null, [port2]);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    if (!this.isRunning) return;
    const exited = once(this.child, 'exit');
    this.child.kill();
    await exited;
  }

  private spawn(): UtilityProcess {
    const child = utilityProcess.fork(SCRIPT, [this.folder], { serviceName: 'Sepal engine' });
    openChannel({
      post: (message) => child.postMessage(message),
      on: (listener) => child.on('message', listener),
      serves: validated<PathApi>({ pathOf: (id, access) => this.sources.pathOf(id, access) }, PATH_CALLS),
    });
    child.on('spawn', () => (this.isRunning = true));
    child.on('exit', () => {
      this.isRunning = false;
      setTimeout(() => this.restart(), RESTART_AFTER_MS);
    });
    return child;
  }

  private restart(): void {
    if (this.stopped) return;
    this.child = this.spawn();
    if (this.window && !this.window.isDestroyed()) this.connect(this.window);
  }
}

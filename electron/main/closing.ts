import type { BrowserWindow } from 'electron';
import { askAboutUnsaved } from './dialogs';
import type { Commands } from './commands';
import type { KeptWork } from './kept-work';

/** The window closes with unsaved work only on the user's word. */
export function guardClosing(window: BrowserWindow, kept: KeptWork, commands: Commands): void {
  let asking = false;
  function holdAndAsk(event: { preventDefault(): void }): void {
    if (!kept.isUnsaved) return;
    event.preventDefault();
    if (asking) return;
    asking = true;
    void askAboutUnsaved(window).then((answer) => {
      asking = false;
      if (answer === 'save') commands.send({ name: 'save-and-quit' });
      if (answer === 'discard') window.destroy();
    });
  }
  window.on('close', holdAndAsk);
  // Windows sends no close event as it shuts down.
  window.on('query-session-end', holdAndAsk);
}

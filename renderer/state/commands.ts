import type { Direction } from '@shared/queries/protocol';
import type { Command } from '@shared/queries/schemas/main';
import { exportPdf } from './exporting.svelte';
import { openChosen, openOrOffer } from './opening';
import { show, showStart } from './place.svelte';
import { project } from './project.svelte';
import { announceRecoveryFailure } from './recovery-failure';
import { replacing } from './replacing.svelte';
import { enterTyping, isTyping } from './typing';
import { travel } from './undo';

/** The work is never changed unseen: from a box that is being typed in, or behind a dialog. */
function undoOrRedo(direction: Direction): void {
  if (isTyping()) document.execCommand(direction);
  else if (!document.querySelector('dialog:modal')) void travel(direction);
}

/** Carries out what the menu or the main process asked for. */
export function obey(command: Command): void {
  if (command.name === 'recovery-failed') return announceRecoveryFailure(command.failure);
  if (command.name !== 'undo' && command.name !== 'redo') enterTyping();
  switch (command.name) {
    case 'open':
      return void openChosen();
    case 'open-source':
      return void openOrOffer(command.source);
    case 'replace-table':
      return void replacing.choose();
    case 'save':
    case 'save-as':
      return void project.save(command.name === 'save-as');
    case 'save-and-quit':
      return void project.saveToLeave().then((may) => (may ? window.sepal.call('quit') : undefined));
    case 'start-screen':
      return showStart();
    case 'show':
      return show(command.screen);
    case 'export-pdf':
      return void exportPdf();
    case 'undo':
    case 'redo':
      return undoOrRedo(command.name);
  }
}

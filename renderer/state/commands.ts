import type { Command } from '@shared/protocol';
import { exportPdf } from './exporting.svelte';
import { openChosen, openSource } from './opening';
import { show, showStart } from './place.svelte';
import { project } from './project.svelte';
import { session } from './session.svelte';

/** Typing that has not been entered yet belongs to its box, and is undone there. */
function undoneInBox(name: 'undo' | 'redo'): boolean {
  return (
    document.activeElement?.matches('textarea, input[type=search], input[data-typing]') === true &&
    document.execCommand(name)
  );
}

/** Carries out what the menu asked for. */
export function obey(command: Command): void {
  // Leaving a box enters what was typed in it.
  if (command.name !== 'undo' && command.name !== 'redo')
    document.querySelector<HTMLElement>('input[data-typing]:focus')?.blur();
  switch (command.name) {
    case 'open':
      return void openChosen();
    case 'open-source':
      return void openSource(command.source);
    case 'save':
    case 'save-as':
      return void project.save(command.name === 'save-as');
    case 'save-and-quit':
      return void project
        .save()
        .then((saved) => (saved || !session.opened ? window.sepal.call('quit') : undefined));
    case 'start-screen':
      return showStart();
    case 'show':
      return show(command.screen);
    case 'export-pdf':
      return void exportPdf();
    case 'undo':
    case 'redo':
      if (!undoneInBox(command.name)) void session[command.name]();
  }
}

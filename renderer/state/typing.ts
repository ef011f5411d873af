import { session } from './session.svelte';

/** The revision of the work on which the last key was typed. */
let typedAt: number | null = null;

function focusedBox(): HTMLElement | null {
  return document.querySelector('input[type=text]:focus');
}

export function watchTyping(): void {
  // On the way down, before a box that is bound to the work has changed it.
  window.addEventListener('input', () => focusedBox() && (typedAt = session.revision), { capture: true });
}

/** Whether the focus is in a box whose typing is its own affair, since it has not changed the work. */
export function isTyping(): boolean {
  if (document.querySelector('textarea:focus, input[type=search]:focus')) return true;
  return focusedBox() !== null && typedAt === session.revision;
}

/** Leaving a box enters what was typed in it. */
export function enterTyping(): void {
  const box = focusedBox();
  box?.blur();
  box?.focus();
}

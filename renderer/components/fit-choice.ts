import type { Attachment } from 'svelte/attachments';
import { fitName, widthIn } from '../charts/fit-name';

/** A select's borders, padding and arrow. */
const TRIM = 34;

const nameOf = (option: HTMLOptionElement): string => option.dataset.name ?? option.text;

function relabel(select: HTMLSelectElement): void {
  for (const option of select.querySelectorAll('option[label]')) option.removeAttribute('label');
  const chosen = select.selectedOptions.item(0);
  const [room, widthOf] = [select.offsetWidth - TRIM, widthIn(select)];
  // The trim is a little more than the browser's own, so a select that is as wide as its text is left alone.
  if (chosen && widthOf(chosen.text) > room + 8)
    chosen.label = fitName(nameOf(chosen), Array.from(select.options, nameOf), room, widthOf);
}

/**
 * A closed select cuts off the end of its choice, where long names often differ. This shortens that one option by
 * the rule of all names, and leaves the list whole. An option that says more than a name gives it as `data-name`.
 * The choice is passed so that Svelte attaches this again when it changes.
 */
export const fitChoice: (choice: unknown) => Attachment<HTMLSelectElement> = () => (select) => {
  // A new label may change the width, which an observer must not do before the next frame.
  const observer = new ResizeObserver(() => requestAnimationFrame(() => relabel(select)));
  observer.observe(select);
  return () => observer.disconnect();
};

import { MediaQuery } from 'svelte/reactivity';
import { readTheme, type Theme } from './theme';

const dark = new MediaQuery('prefers-color-scheme: dark');
let known: { dark: boolean; classes: string[]; theme: Theme } | null = null;

/**
 * Read in an effect, it runs that effect again when the system turns light or dark.
 * It is remembered, since reading a style makes the page work out all of them there and then.
 */
export function liveTheme(classes: string[]): Theme {
  if (known?.dark !== dark.current || known.classes !== classes) {
    known = { dark: dark.current, classes, theme: readTheme(document.body, classes) };
  }
  return known.theme;
}

/** A picture goes into a document or a slide, and so is always light. */
export function paperTheme(classes: string[]): Theme {
  const paper = document.body.appendChild(
    Object.assign(document.createElement('div'), { className: 'paper', hidden: true }),
  );
  const theme = readTheme(paper, classes);
  paper.remove();
  return theme;
}

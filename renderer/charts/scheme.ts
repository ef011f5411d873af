import { MediaQuery } from 'svelte/reactivity';
import { readTheme, type Theme } from './theme';

const dark = new MediaQuery('prefers-color-scheme: dark');

/** Read in an effect, it runs that effect again when the system turns light or dark. */
export function liveTheme(element: Element, classes: string[]): Theme {
  void dark.current;
  return readTheme(element, classes);
}

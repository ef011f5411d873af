import { zip } from 'd3-array';
import { shortNames } from '@shared/core/short-names';

const FEWEST_LETTERS = 8;

/** Every name of a list asks for the same few lengths. */
const known = new WeakMap<readonly string[], (Map<string, string> | undefined)[]>();

function shortName(name: string, among: readonly string[], most: number): string {
  const byLength = known.get(among) ?? [];
  known.set(among, byLength);
  byLength[most] ??= new Map(zip(among, shortNames(among, most)).map(([full, short]) => [full, short]));
  return byLength[most].get(name) ?? name;
}

/** The name, shortened until it is no wider than `room`, so that it still differs from those that it is `among`. */
export function fitName(
  name: string,
  among: readonly string[],
  room: number,
  widthOf: (text: string) => number,
): string {
  let shown = name;
  const first = Math.max(FEWEST_LETTERS, Math.floor((name.length * room) / widthOf(name)));
  for (let most = first; most >= FEWEST_LETTERS && widthOf(shown) > room; most--)
    shown = shortName(name, among, most);
  return shown;
}

const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

/** Measures text in the element's font. */
export function widthIn(element: Element): (text: string) => number {
  const { fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  return (text) => {
    ruler.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    return ruler.measureText(text).width;
  };
}

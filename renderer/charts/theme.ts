import { createContext } from 'svelte';
import type { Ink } from '@shared/present/figures/figure';

const CLASS_COLOURS = 10;
const ROLE_TOKENS = { accent: '--accent', negative: '--chart-negative', muted: '--chart-muted' };
const MARKERS = ['circle', 'triangle', 'rect', 'rectRot'] as const;
export type Marker = (typeof MARKERS)[number];

/** Every class of the target, so that a class keeps its colour when others are unticked. */
export const [classOrder, provideClassOrder] = createContext<() => string[]>();

/** The design tokens that a chart needs, resolved, since a canvas knows no CSS variables. */
export interface Theme {
  font: string;
  text: string;
  strongText: string;
  grid: string;
  axis: string;
  surface: string;
  colourOf: (ink: Ink) => string;
  markerOf: (ink: Ink) => Marker;
}

function positionOf(ink: Ink, classes: string[]): number {
  if (typeof ink === 'string') return 0;
  return 'class' in ink ? Math.max(0, classes.indexOf(ink.class)) : ink.series;
}

/** The name of the CSS variable that holds the ink's colour. */
export function tokenOf(ink: Ink, classes: string[]): string {
  return typeof ink === 'string' ? ROLE_TOKENS[ink] : `--class-${positionOf(ink, classes) % CLASS_COLOURS}`;
}

export function markerOf(ink: Ink, classes: string[]): Marker {
  return MARKERS[positionOf(ink, classes) % MARKERS.length];
}

export function readTheme(element: Element, classes: string[]): Theme {
  const style = getComputedStyle(element);
  // The build shortens #ffffff to #fff, and `translucent` needs all six digits.
  const token = (name: string): string =>
    style.getPropertyValue(name).replace(/^#(.)(.)(.)$/, '#$1$1$2$2$3$3');
  const inkTokens = [
    ...Object.values(ROLE_TOKENS),
    ...Array.from({ length: CLASS_COLOURS }, (_, index) => `--class-${index}`),
  ];
  const colours = new Map(inkTokens.map((name) => [name, token(name)]));
  return {
    font: token('--font'),
    text: token('--text-soft'),
    strongText: token('--text'),
    grid: token('--chart-grid'),
    axis: token('--line-strong'),
    surface: token('--surface'),
    colourOf: (ink) => colours.get(tokenOf(ink, classes)) ?? token('--accent'),
    markerOf: (ink) => markerOf(ink, classes),
  };
}

export function channelsOf(colour: string): [red: number, green: number, blue: number] {
  const value = parseInt(colour.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function translucent(colour: string, opacity: number): string {
  return `rgba(${channelsOf(colour).join(', ')}, ${opacity})`;
}

/** A canvas draws with whatever font is loaded, and does not draw again when the right one comes. */
export async function loadFonts(): Promise<void> {
  await Promise.all([400, 500, 600].map((weight) => document.fonts.load(`${weight} 12px Inter`)));
}

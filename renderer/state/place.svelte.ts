import type { SurfaceMode } from '@shared/explore/types';
import type { Screen } from '@shared/protocol';
import type { Recipe } from '@shared/work';

export const EXPLORE_TABS = ['Pairs', 'Distributions', 'Correlations'] as const;

/** A file that could not be read, and why. */
export interface UnreadFile extends Pick<Recipe, 'source' | 'reading'> {
  message: string;
}

interface Place {
  screen: Screen;
  /** Show the start screen although a table is open. */
  starting: boolean;
  model: string | null;
  resultTab: string;
  exploreTab: (typeof EXPLORE_TABS)[number];
  /** The features of the pair plot; none leaves the choice to Sepal. */
  paired: string[];
  surfaceModel: string | null;
  surfaceMode: SurfaceMode;
  unread: UnreadFile | null;
}

/** Where the user is. It is no part of the work, so undo leaves it alone. */
export const place: Place = $state({
  screen: 'data',
  starting: false,
  model: null,
  resultTab: 'Overview',
  exploreTab: 'Pairs',
  paired: [],
  surfaceModel: null,
  surfaceMode: 'follow',
  unread: null,
});

let moves = 0;

/** Gives a way to show a screen later, which does nothing if the user has gone elsewhere meanwhile. */
export function showLater(): (screen: Screen) => void {
  const seen = moves;
  return (screen) => (moves === seen ? show(screen) : undefined);
}

export function show(screen: Screen): void {
  moves++;
  place.screen = screen;
  place.starting = false;
}

export function showStart(): void {
  place.screen = 'data';
  place.starting = true;
}

import type { Screen } from '@shared/protocol';

interface Place {
  screen: Screen;
  /** Show the start screen although a table is open. */
  starting: boolean;
  model: string | null;
  resultTab: string;
}

/** Where the user is. It is no part of the work, so undo leaves it alone. */
export const place: Place = $state({ screen: 'data', starting: false, model: null, resultTab: 'Overview' });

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

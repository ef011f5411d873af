import type { Screen } from '@shared/protocol';

/** Where the user is. It is no part of the work, so undo leaves it alone. */
export const place = $state({
  screen: 'data' as Screen,
  /** Show the start screen although a table is open. */
  starting: false,
  model: null as string | null,
  resultTab: 'Overview',
});

export function show(screen: Screen): void {
  place.screen = screen;
  place.starting = false;
}

export function showStart(): void {
  place.screen = 'data';
  place.starting = true;
}

import type { SurfaceMode } from '@shared/core/work/examples';
import type { Task } from '@shared/core/work/task';
import type { Screen } from '@shared/queries/protocol';
import type { ListedRows, NewRows } from '@shared/queries/schemas/engine';

export const EXPLORE_TABS = ['Pairs', 'Distributions', 'Correlations', 'By class'] as const;
export type ResultTab =
  | 'Overview'
  | 'Curves'
  | 'Coefficients'
  | 'Tree'
  | 'Effects'
  | 'Components'
  | 'Densities'
  | 'Sampler'
  | 'Checks';
export const COMPARE_TABS = [
  'Confusion',
  'Curves',
  'Cut-off',
  'Hard rows',
  'Criteria',
  'Test table',
] as const;

export type ExplainTab = 'Drivers' | 'Effects' | 'Segments' | 'Decisions';

export type FileTab = 'List' | 'Scores' | 'Segments' | 'Decisions' | 'Drift';

/** A file that could not be read, and why. */
export interface UnreadFile extends NewRows {
  message: string;
}

/** What belongs to one table, and starts afresh with the next. */
interface Within {
  model: string | null;
  resultTab: ResultTab;
  compareTab: (typeof COMPARE_TABS)[number];
  explainTab: ExplainTab;
  /** Which of more than two classes is explained; null leaves the choice to Sepal. */
  explainedClass: string | null;
  /** The column that divides the segments; null leaves the choice to Sepal. */
  segmentsBy: string | null;
  exploreTab: (typeof EXPLORE_TABS)[number];
  /** The features of the pair plot; none leaves the choice to Sepal. */
  paired: string[];
  surfaceModel: string | null;
  surfaceMode: SurfaceMode;
  /** Whether a column was a feature when it became the target or the group. */
  formerTicks: [column: string, ticked: boolean][];
  /** The last cut-off rule of each kind, for when the user goes back to it. */
  formerRules: Partial<Record<string, Task['cutoffRule']>>;
  /** What Predict lists, in place of the typed row. */
  listed: ListedRows | null;
  fileTab: FileTab;
  /** The cells of the typed row that differ from a typical one. */
  typed: [field: string, text: string][];
}

interface Place extends Within {
  screen: Screen;
  /** Show the start screen although a table is open. */
  starting: boolean;
  unread: UnreadFile | null;
}

const AFRESH: Within = {
  model: null,
  resultTab: 'Overview',
  compareTab: 'Confusion',
  explainTab: 'Drivers',
  explainedClass: null,
  segmentsBy: null,
  exploreTab: 'Pairs',
  paired: [],
  surfaceModel: null,
  surfaceMode: 'follow',
  formerTicks: [],
  formerRules: {},
  listed: null,
  fileTab: 'List',
  typed: [],
};

/** Where the user is. It is no part of the work, so undo leaves it alone. */
export const place: Place = $state({ screen: 'data', starting: false, unread: null, ...AFRESH });

let moves = 0;

export function resetPlace(): void {
  Object.assign(place, AFRESH);
}

export function show(screen: Screen): void {
  moves++;
  place.screen = screen;
  place.starting = false;
}

/** Gives a way to show a screen later, which does nothing if the user has gone elsewhere meanwhile. */
export function showLater(): (screen: Screen) => void {
  const seen = moves;
  return (screen) => (moves === seen ? show(screen) : undefined);
}

export function showModel(id: string): void {
  place.model = id;
  show('models');
}

export function showStart(): void {
  place.screen = 'data';
  place.starting = true;
}

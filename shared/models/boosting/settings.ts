import type { SettingsSchema } from '../../core/work/settings';
import type { ProblemSize } from '../../task/size';

type Given = Record<'rowShare' | 'featureShare' | 'randomShare' | 'l2' | 'leastWeight', number>;
type Automatic = 'stepSize' | 'leaves';

export type BoostingSettings = Given & Record<Automatic | 'iterations', number | null>;
/** The settings of a tree, with none left empty. */
export type Growth = Given & Record<Automatic, number>;

/** A tree needs some choice of features to find how they act together. */
const FEWEST_FEATURES = 3;

export const MOST_AUTOMATIC_ITERATIONS = 1_000;

export const SETTINGS: SettingsSchema<BoostingSettings> = {
  stepSize: {
    type: 'number',
    label: 'Step size',
    help: 'How much of each tree is added. Smaller steps need more iterations, and often predict a little better.',
    default: null,
    min: 0,
    aboveMin: true,
    max: 1,
    slider: { min: 0.005, max: 1 },
    overlay: true,
  },
  iterations: {
    type: 'number',
    label: 'Iterations',
    help: 'Left empty, it stops when held-out training rows stop improving.',
    default: null,
    min: 1,
    max: 10_000,
    whole: true,
    slider: { min: 1, max: 2_000 },
  },
  leaves: {
    type: 'number',
    label: 'Leaves',
    help: 'The most leaves of one tree. More let more features act together.',
    default: null,
    min: 2,
    max: 255,
    whole: true,
    rare: true,
  },
  rowShare: {
    type: 'number',
    label: 'Share of rows',
    help: 'The share of the rows, drawn at random, that each tree grows on.',
    default: 1,
    min: 0.05,
    max: 1,
    rare: true,
  },
  featureShare: {
    type: 'number',
    label: 'Share of features',
    help: 'The share of the features, drawn at random, that each tree may use.',
    default: 0.5,
    min: 0.01,
    max: 1,
    rare: true,
  },
  randomShare: {
    type: 'number',
    label: 'Share of random trees',
    help: 'The share of the trees that try only a few cuts of each number, placed at random. They smooth the boundaries.',
    default: 0.5,
    min: 0,
    max: 1,
    rare: true,
  },
  l2: {
    type: 'number',
    label: 'Penalty (L2)',
    help: 'Pulls the value of a small leaf towards zero.',
    default: 1,
    min: 0,
    max: 1e6,
    rare: true,
  },
  leastWeight: {
    type: 'number',
    label: 'Least weight of a leaf',
    help: 'The least sum of p (1 − p) over a leaf’s rows; 1 is four rows that are wholly in doubt.',
    default: 0.02,
    min: 1e-3,
    max: 1e6,
    rare: true,
  },
};

/** A large table cannot wait for small steps. Nor can many classes, with a tree each. */
function stepSizeFor(rows: number, classes: number): number {
  const work = rows * scoresOf(classes);
  if (work > 100_000) return 0.2;
  return work > 20_000 || classes > 2 ? 0.12 : 0.07;
}

/** Larger tables bear larger trees. */
function leavesFor(rows: number): number {
  if (rows < 1_000) return 6;
  return rows < 20_000 ? 12 : 31;
}

export function growthFor(
  { rows, classes }: Pick<ProblemSize, 'rows' | 'classes'>,
  settings: BoostingSettings,
): Growth {
  return {
    ...settings,
    stepSize: settings.stepSize ?? stepSizeFor(rows, classes),
    leaves: settings.leaves ?? leavesFor(rows),
  };
}

/** Two classes have one score, the log-odds of the second. */
export function scoresOf(classes: number): number {
  return classes > 2 ? classes : 1;
}

export function columnsTried(columns: number, { featureShare }: Given): number {
  return Math.min(columns, Math.max(FEWEST_FEATURES, Math.round(featureShare * columns)));
}

/** The most bins of a number. On a small table most of the time goes into trying cuts, and fewer are enough. */
export function binsTried(rows: number): number {
  return rows < 20_000 ? 64 : 255;
}

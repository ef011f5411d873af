import { sort } from 'd3-array';
import {
  ABSENT,
  formatCount,
  formatFixed,
  formatPercent,
  plural,
  quoteList,
  sentences,
} from '../../core/format';
import { LEAST_PSI, type FeatureDrift } from '../../monitor/drift';
import { excerpt } from '../../table/cells';
import { formatChance } from '../explain/chance';
import type { Figure, Ink, Series } from '../figures/figure';
import type { CaptionedGrid } from '../grid';

export interface DriftView {
  sentence: string;
  /** A feature that the model rests on has moved. */
  matters: boolean;
  /** The features that moved come first, by their index times their importance. */
  table: CaptionedGrid;
  /** The two distributions of each listed feature. */
  figures: Figure[];
}

const MOST_LISTED = 60;
const FEW_ROWS = 100;

function describeFinding({ moved, gaps, newLevels, psi }: FeatureDrift): string {
  const findings = [
    moved && 'Moved',
    gaps && `Gaps went from ${formatChance(gaps.training)} to ${formatChance(gaps.found)}`,
    newLevels.length > 0 && `New: ${quoteList(newLevels.map(excerpt), 2)}`,
  ].filter(Boolean);
  return findings.join('. ') || (psi >= LEAST_PSI ? 'No clear change' : 'Steady');
}

function driftFigure({ feature, bands, psi }: FeatureDrift): Figure {
  const bars = (name: string, side: 'training' | 'found', ink: Ink, offset: number): Series[] => [
    {
      name,
      kind: 'points',
      ink,
      x: bands.map((band) => 100 * band[side]),
      y: bands.map((_, at) => at + offset),
    },
    {
      name,
      kind: 'ranges',
      ink,
      unlisted: true,
      x: bands.flatMap((band) => [0, 100 * band[side]]),
      y: bands.flatMap((_, at) => [at + offset, at + offset]),
    },
  ];
  return {
    title: feature,
    caption: `The share of each table’s rows. The stability index is ${formatFixed(psi, 2)}.`,
    x: { title: 'Share of the rows (%)', min: 0 },
    y: { title: feature, names: bands.map(({ name }) => name) },
    series: [
      ...bars('Training table', 'training', 'muted', -0.16),
      ...bars('New rows', 'found', 'accent', 0.16),
    ],
  };
}

/** It names the `weighty` ones among the `changed`, if there are any. */
function describeChanges(changed: FeatureDrift[], weighty: FeatureDrift[], rows: number): string {
  if (changed.length === 0)
    return rows < FEW_ROWS
      ? `No feature has clearly moved, though ${plural(rows, 'row')} would show only a large shift.`
      : `No feature has clearly moved in these ${plural(rows, 'row')}.`;
  const names = (weighty.length > 0 ? weighty : changed).map(({ feature }) => feature);
  const [have, them] = names.length === 1 ? ['has', 'it'] : ['have', 'them'];
  const moved = `${quoteList(names, 3)} ${have} moved since training`;
  if (weighty.length === 0) return `${moved}, but the model does not clearly rest on ${them}.`;
  return weighty[0].importance === null ? `${moved}.` : `${moved}, and the model rests on ${them}.`;
}

/** With `isScored`, only rows that have an outcome were compared, in both tables. */
export function viewDrift(drifts: FeatureDrift[], rows: number, isScored: boolean): DriftView {
  const hasChanged = ({ moved, gaps }: FeatureDrift): boolean => moved || gaps !== null;
  const weight = ({ psi, noise, importance }: FeatureDrift): number =>
    Math.max(0, psi - noise) * (importance ?? 1);
  const ordered = sort(
    drifts,
    (drift) => Number(!hasChanged(drift)),
    (drift) => -weight(drift),
    ({ importance }) => -(importance ?? 0),
  );
  const changed = ordered.filter(hasChanged);
  const weighty = changed.filter(({ importance }) => importance !== 0);
  const listed = ordered.slice(0, MOST_LISTED);

  return {
    sentence: describeChanges(changed, weighty, rows),
    matters: weighty.length > 0,
    table: {
      title: 'Drift of the features',
      grid: {
        head: ['Feature', 'Finding', 'PSI', 'By chance', 'Share of importance'],
        rows: listed.map((drift) => [
          drift.feature,
          describeFinding(drift),
          formatFixed(drift.psi, 2),
          formatFixed(drift.noise, 2),
          drift.importance ? formatPercent(drift.importance) : ABSENT,
        ]),
        nameColumns: 2,
      },
      caption: sentences(
        isScored
          ? 'The rows that are scored are compared with those that the model learned from.'
          : 'All rows of both tables are compared, with or without an outcome.',
        `The population stability index (PSI) is 0 for equal distributions. A feature has moved if it is clearly more than chance gives, by ${LEAST_PSI} or more.`,
        ordered.length > MOST_LISTED &&
          `The first ${MOST_LISTED} of ${formatCount(ordered.length)} are listed.`,
      ),
    },
    figures: listed.map(driftFigure),
  };
}

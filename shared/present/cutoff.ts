import { formatTotalCost } from '../compare/rank-by';
import { formatCount, formatPercent, quote } from '../core/format';
import type { Task } from '../core/work/task';
import type { ComparisonView } from './comparison';
import type { Grid } from './grid';

/** An earlier version's result keeps its cut-offs, which can find fewer new rows than the rule asks for. */
const FROM_FITTED_ROWS = ' (from fitted rows; fit again)';

export function describeAim(rule: NonNullable<Task['cutoffRule']>): string {
  return rule.by === 'costs'
    ? `with a miss costing ${rule.miss} and a false alarm ${rule.alarm}`
    : `so as to find ${formatPercent(rule.recall)} of it`;
}

export function describeCutoff({ cutoff, cutoffRule: rule }: Task, positive: string): string {
  const start = `${quote(positive)} is predicted above`;
  if (!rule) return `${start} a probability of ${cutoff}`;
  return `${start} a cut-off that is chosen without the held-out rows, ${describeAim(rule)}`;
}

/** A typed cut-off stays as it is. One that a rule chose keeps two digits of its distance from 0 or 1. */
export function shownCutoff(cutoff: number, byRule: boolean): number {
  if (!byRule || cutoff === 1) return cutoff;
  const leadingNines = Math.floor(-Math.log10(1 - cutoff));
  return Number(cutoff.toPrecision(2 + leadingNines));
}

/** The trade between misses and false alarms, for two classes. An undecided row of the positive class is a miss. */
export function cutoffGrid(
  { classes, positive, ranked }: Pick<ComparisonView, 'classes' | 'positive' | 'ranked'>,
  rule: Task['cutoffRule'],
): Grid {
  const k = classes.indexOf(positive ?? '');
  const costs = rule?.by === 'costs' ? rule : null;
  const rows = ranked.map(({ name, cutoff, earlier, evaluation: { confusion, metrics } }) => {
    const { rows: positives, recall, precision } = metrics.classes[k];
    const [found, alarms] = [confusion[k][k], confusion[1 - k][k]];
    const cost = costs ? [formatTotalCost((positives - found) * costs.miss + alarms * costs.alarm)] : [];
    return [
      name,
      `${shownCutoff(cutoff, rule !== null)}${rule && earlier ? FROM_FITTED_ROWS : ''}`,
      ...[found, positives - found, alarms].map(formatCount),
      ...[recall, precision].map(formatPercent),
      ...cost,
    ];
  });
  return {
    head: [
      'Model',
      'Cut-off',
      'Found',
      'Missed',
      'False alarms',
      'Recall',
      'Precision',
      ...(costs ? ['Cost'] : []),
    ],
    rows,
    nameColumns: 1,
  };
}

/** Why the counts need not be those at the one cut-off that is shown; empty where they are. */
export function describeFoldCutoffs({ cutoffRule, validation }: Task): string {
  if (!cutoffRule || validation.plan !== 'cv') return '';
  return 'Each fold chose a cut-off of its own from the other folds’ rows, and the counts come from those; the one shown is for new rows.';
}

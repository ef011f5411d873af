import { sum } from 'd3-array';
import { formatAmount } from '../compare/rank-by';
import { formatCount, formatPercent, quote } from '../core/format';
import type { Task } from '../core/work/task';
import { formatCutoff } from '../metrics/cutoff';
import type { Confusion } from '../metrics/decision';
import { totalValue, valuesOf } from '../metrics/outcome-values';
import type { ComparisonView } from './comparison';
import type { Grid } from './grid';

/** An earlier version's result keeps its cut-offs, which can find fewer new rows than the rule asks for. */
const FROM_FITTED_ROWS = ' (from fitted rows; fit again)';

export function describeAim(rule: NonNullable<Task['cutoffRule']>): string {
  if (rule.by === 'budget')
    return `so as to act on ${formatAmount(rule.rows)} rows in ${formatAmount(rule.outOf)}`;
  if (rule.by === 'values')
    return `with a find worth ${rule.truePositive}, a false alarm ${rule.falsePositive}, a miss ${rule.falseNegative} and any other row ${rule.trueNegative}`;
  return rule.by === 'costs'
    ? `with a miss costing ${rule.miss} and a false alarm ${rule.alarm}`
    : `so as to find ${formatPercent(rule.recall)} of it`;
}

export function describeCutoff({ cutoff, cutoffRule: rule }: Task, positive: string): string {
  const start = `${quote(positive)} is predicted above`;
  if (!rule) return `${start} a probability of ${cutoff}`;
  if (rule.by === 'budget') return `${start} a cut-off that is set ${describeAim(rule)}`;
  return `${start} a cut-off that is chosen without the held-out rows, ${describeAim(rule)}`;
}

/** A model's total under a rule that prices the outcomes. */
export function totalUnder(
  rule: Task['cutoffRule'],
): { label: string; of: (confusion: Confusion, positive: number) => string } | null {
  const values = valuesOf(rule);
  if (!values) return null;
  const isCost = rule?.by === 'costs';
  return {
    label: isCost ? 'Cost' : 'Value',
    of(confusion, k) {
      const [positives, negatives] = [sum(confusion[k]), sum(confusion[1 - k])];
      const total = totalValue(values, {
        positives,
        negatives,
        found: confusion[k][k],
        alarms: confusion[1 - k][k],
      });
      return formatAmount(isCost ? -total : total);
    },
  };
}

/** The trade between misses and false alarms, for two classes. An undecided row of the positive class is a miss. */
export function cutoffGrid(
  { classes, positive, ranked }: Pick<ComparisonView, 'classes' | 'positive' | 'ranked'>,
  rule: Task['cutoffRule'],
): Grid {
  const k = classes.indexOf(positive ?? '');
  const total = totalUnder(rule);
  const rows = ranked.map(({ name, cutoff, earlier, evaluation: { confusion, metrics } }) => {
    const { rows: positives, recall, precision } = metrics.classes[k];
    const [found, alarms] = [confusion[k][k], confusion[1 - k][k]];

    return [
      name,
      `${formatCutoff(cutoff)}${rule && rule.by !== 'budget' && earlier ? FROM_FITTED_ROWS : ''}`,
      ...[found, positives - found, alarms].map(formatCount),
      ...[recall, precision].map(formatPercent),
      ...(total ? [total.of(confusion, k)] : []),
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
      ...(total ? [total.label] : []),
    ],
    rows,
    nameColumns: 1,
  };
}

/** Why the counts need not be those at the one cut-off that is shown; empty where they are. */
export function describeFoldCutoffs({ cutoffRule, validation }: Task): string {
  if (!cutoffRule || cutoffRule.by === 'budget' || validation.plan !== 'cv') return '';
  return 'Each fold chose a cut-off of its own from the other folds’ rows, and the counts come from those; the one shown is for new rows.';
}

import type { CutoffRule, OutcomeValues } from '../core/work/task';

export type Costs = Record<'miss' | 'alarm', number>;

/** What each outcome is worth under a rule that says so. A cost is a negative value. */
export function valuesOf(rule: CutoffRule | null): OutcomeValues | null {
  if (rule?.by === 'values') return rule;
  if (rule?.by !== 'costs') return null;
  return { truePositive: 0, falsePositive: -rule.alarm, falseNegative: -rule.miss, trueNegative: 0 };
}

/** The values that earnings are counted in, whether or not they choose the cut-off. */
export function statedValues(rule: CutoffRule | null): OutcomeValues | null {
  return rule?.by === 'budget' ? (rule.values ?? null) : valuesOf(rule);
}

/** What each mistake loses against being right. The best cut-off depends on nothing else (Elkan, 2001). */
export function costsOf(values: OutcomeValues): Costs {
  return {
    miss: values.truePositive - values.falseNegative,
    alarm: values.trueNegative - values.falsePositive,
  };
}

/** Whether acting pays whatever a row's class, so that no model can help. `reversed` values reward both mistakes. */
export function whenActingPays(values: OutcomeValues): 'sometimes' | 'always' | 'never' | 'reversed' {
  const { miss, alarm } = costsOf(values);
  if (miss > 0) return alarm > 0 ? 'sometimes' : 'always';
  if (alarm >= 0) return 'never';
  return miss === 0 ? 'always' : 'reversed';
}

export function totalValue(
  values: OutcomeValues,
  { positives, negatives, found, alarms }: Record<'positives' | 'negatives' | 'found' | 'alarms', number>,
): number {
  return (
    found * values.truePositive +
    alarms * values.falsePositive +
    (positives - found) * values.falseNegative +
    (negatives - alarms) * values.trueNegative
  );
}

import type { CutoffRule, OutcomeValues } from '@shared/core/work/task';

/** The numbers that cut-off rules are made of, as far as the user has given them. */
export type Amounts = Partial<OutcomeValues & Record<'rows' | 'outOf' | 'miss' | 'alarm' | 'recall', number>>;

const FIRST_RECALL = 0.8;

export function amountsOf(rule: CutoffRule | null): Amounts {
  return { ...rule, ...(rule?.by === 'budget' && rule.values) };
}

/** Null while a number is lacking. No money and no budget is ever assumed, since it would be reported as a result. */
export function ruleFrom(by: CutoffRule['by'], amounts: Amounts): CutoffRule | null {
  const { truePositive, falsePositive, falseNegative = 0, trueNegative = 0 } = amounts;
  const { rows, outOf, miss, alarm, recall = FIRST_RECALL } = amounts;
  const values =
    truePositive === undefined || falsePositive === undefined
      ? null
      : { truePositive, falsePositive, falseNegative, trueNegative };
  if (by === 'values') return values && { by, ...values };
  if (by === 'recall') return { by, recall };
  if (by === 'costs') return miss === undefined || alarm === undefined ? null : { by, miss, alarm };
  return rows === undefined || outOf === undefined ? null : { by, rows, outOf, ...(values && { values }) };
}

import { formatCount, formatFixed, formatNumber, formatPercent } from '../core/format';
import type { RankBy } from '../core/work/work';

interface RankScore {
  label: string;
  lowerIsBetter: boolean;
  format(value: number | null): string;
}

const decimals = (value: number | null): string => formatFixed(value);

export const RANK_BY: Record<RankBy, RankScore> = {
  logLoss: { label: 'Log-loss', lowerIsBetter: true, format: decimals },
  accuracy: { label: 'Accuracy', lowerIsBetter: false, format: formatPercent },
  balancedAccuracy: { label: 'Balanced accuracy', lowerIsBetter: false, format: formatPercent },
  auc: { label: 'AUC', lowerIsBetter: false, format: decimals },
  brier: { label: 'Brier score', lowerIsBetter: true, format: decimals },
  mcc: { label: 'MCC', lowerIsBetter: false, format: decimals },
};

/** The label as it stands within a sentence. */
export function scoreName(by: RankBy): string {
  const { label } = RANK_BY[by];
  return by === 'auc' || by === 'mcc' || by === 'brier' ? label : label.toLowerCase();
}

/** A total of the user's costs. */
export function formatTotalCost(cost: number): string {
  return cost >= 1000 || Math.abs(cost - Math.round(cost)) < 1e-9 * cost
    ? formatCount(Math.round(cost))
    : formatNumber(cost);
}

/** A value, which may be a loss. */
export function formatAmount(amount: number): string {
  return (amount < 0 ? '-' : '') + (amount === 0 ? '0' : formatTotalCost(Math.abs(amount)));
}

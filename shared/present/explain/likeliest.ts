import { formatAmount } from '../../compare/rank-by';
import { formatCount, formatNumber } from '../../core/format';
import type { OutcomeValues } from '../../core/work/task';
import { amongLikeliest, type Decisions } from '../../explain/decisions';
import { costsOf } from '../../metrics/outcome-values';

/** An estimate has no more than three digits to speak of. */
export const roughAmount = (amount: number): string => formatAmount(Number(amount.toPrecision(3)));

const roughCount = (count: number): string => (count < 9.95 ? formatNumber(count, 2) : formatCount(count));

/** The end of a sentence on the likeliest `taken` of `total` rows: "about 135 of “buys”, against 48 at random…". */
export function describeLikeliest(
  decisions: Decisions,
  { taken, total }: { taken: number; total: number },
  name: string,
  values: OutcomeValues | null,
): string {
  const { found, alarms } = amongLikeliest(decisions, taken, total);
  const atRandom = (taken * decisions.positives) / decisions.rows;
  const finds = `about ${roughCount(found)} cases of ${name}, against ${roughCount(atRandom)} at random`;
  if (!values) return finds;
  const { miss, alarm } = costsOf(values);
  const gain = found * miss - alarms * alarm;
  return `${finds}, and earn about ${roughAmount(Math.abs(gain))} ${gain < 0 ? 'less' : 'more'} than acting on no one`;
}

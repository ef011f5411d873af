import { RANK_BY, scoreName } from '../compare/rank-by';
import type { Comparison } from '../compare/types';
import { quote } from '../core/format';
import type { ModelFormat } from '../export/formats';

const FORMAT_WORDS = { sql: 'as SQL', xlsx: 'as a workbook' };
const KINDS_THAT_CAN = {
  sql: 'logistic regression, additive curves, a decision tree, boosted trees or a random forest',
  xlsx: 'logistic regression, additive curves or a decision tree',
};

/** What to do about a model that cannot be exported. `ranked` has it first, and then `best`. */
export function describeOffer(
  { name, asSql }: { name: string; asSql: boolean },
  format: ModelFormat,
  offer: { best: string; ranked: Comparison } | null,
): string {
  const refusal = `${quote(name)} cannot be exported ${FORMAT_WORDS[format]}${asSql ? ', only as SQL' : ''}.`;
  if (!offer) return `${refusal} Fit a model that can: ${KINDS_THAT_CAN[format]}.`;
  const { by, ranks } = offer.ranked;
  const [own, other] = [0, 1].map((index) =>
    RANK_BY[by].format(ranks.find((rank) => rank.index === index)?.score ?? null),
  );
  return `${refusal} The best that can is ${quote(offer.best)}, whose ${scoreName(by)} is ${other} against ${own} (${RANK_BY[by].lowerIsBetter ? 'lower' : 'higher'} is better).`;
}

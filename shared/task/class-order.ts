import { formatList } from '../core/format';
import type { Remedy } from '../core/problem';

/** Each from the lowest up. Words that "|" joins are one step. */
const SCALES = [
  'none, very low, low, medium|med|mid|middle|moderate|normal|average, high, very high, critical|extreme',
  'none|absent|no|normal, minimal|trace, slight|mild|minor|some, moderate, marked|serious|major, severe, very severe, critical, fatal',
  'very poor|very bad|terrible, poor|bad, fair|average|ok|okay|neutral, good, very good, great, excellent',
  'strongly disagree, disagree, somewhat disagree|slightly disagree, neutral|neither|neither agree nor disagree, somewhat agree|slightly agree, agree, strongly agree',
  'very dissatisfied, dissatisfied, somewhat dissatisfied, neutral, somewhat satisfied, satisfied, very satisfied',
  'very unlikely, unlikely, somewhat unlikely, neutral, somewhat likely, likely, very likely',
  'never, rarely|seldom, occasionally, sometimes, often|frequently, usually|very often, always',
  'very small|xs, small|s, medium|m, large|big|l, very large|xl, xxl',
  'negative, neutral, positive',
  'worse, same|unchanged, better',
  'bronze, silver, gold, platinum',
  'first, second, third, fourth, fifth',
  'i, ii, iii, iv, v, vi',
].map((scale) => scale.split(', ').map((step) => step.split('|')));

/** "3", "3 - good", "10-19", "<5" and "65+" have their place by the number. */
const LEADING_NUMBER = /^([<>≤≥]?)=?\s*(-?\d+(?:\.\d+)?)(?!,?\d)/;

function numberRank(label: string): number {
  if (Number.isFinite(Number(label))) return Number(label);
  const [, bound, number] = LEADING_NUMBER.exec(label) ?? ['', '', 'NaN'];
  if (bound === '') return Number(number);
  return Number(number) + ('<≤'.includes(bound) ? -1e-6 : 1e-6);
}

/** Without the words that all start with, such as "stage". */
function withoutSharedWords(labels: string[]): string[] {
  const words = labels.map((label) => label.split(' '));
  const shared = words.every((own) => own.length > 1 && own[0] === words[0][0]);
  return shared ? withoutSharedWords(words.map((own) => own.slice(1).join(' '))) : labels;
}

/** The classes from the lowest up, where they are numbered or lie on a common scale. Null where it would be a guess. */
export function evidentOrder(classes: string[]): string[] | null {
  const plain = classes.map((name) => name.toLowerCase().replace(/[\s_]+|(?<=\p{L})(?:-|(?=\d))/gu, ' '));
  for (const labels of [classes, plain, withoutSharedWords(plain)]) {
    const onScales = SCALES.map((scale) =>
      labels.map((label) => scale.findIndex((step) => step.includes(label))).map((at) => (at < 0 ? NaN : at)),
    );
    const ranks = [labels.map(numberRank), ...onScales].find(
      (own) => own.every(Number.isFinite) && new Set(own).size === own.length,
    );
    if (ranks) return [...classes.keys()].sort((a, b) => ranks[a] - ranks[b]).map((at) => classes[at]);
  }
  return null;
}

/** A class joins at its evident place where the others are in theirs, and else at the top. */
export function withClassInOrder(classes: string[], added: string): string[] {
  const all = [...new Set([...classes, added])];
  const evident = evidentOrder(all);
  return evident?.filter((name) => classes.includes(name)).every((name, at) => name === classes[at])
    ? evident
    : all;
}

/** Its label spells the order out, so that the click agrees to it. None for two classes. */
export function orderClasses(classes: string[]): Remedy | undefined {
  if (classes.length < 3) return undefined;
  const inOrder = evidentOrder(classes) ?? classes;
  return { label: `Order them ${formatList(inOrder, 4)}`, task: { ordered: true }, classOrder: inOrder };
}

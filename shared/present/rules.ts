import { max, maxIndex, min, sort, sum } from 'd3-array';
import { formatAlternatives, formatCount, formatPercent, plural, quote, sentences } from '../core/format';
import type { Condition, TreeNode } from '../models/parts';
import { formatDate } from '../table/table';
import type { Grid } from './grid';

/** One leaf of a tree, with a condition for each feature that is asked about on the way to it. */
export interface Rule {
  conditions: Condition[];
  text: string;
  /** The likeliest. */
  class: string;
  rows: number;
  probabilities: number[];
}

const DIGITS = 7;

/** A limit often lies midway between two whole numbers, so it keeps a decimal however large it is. */
function formatLimit(limit: number): string {
  const digits = Math.max(DIGITS, 2 + Math.floor(Math.log10(Math.abs(limit))));
  return String(Number(limit.toPrecision(Math.min(17, digits))));
}

/** Levels beyond the first `mostLevels` are only counted. */
export function describeCondition(condition: Condition, mostLevels: number = Infinity): string {
  const { feature } = condition;
  if ('levels' in condition) {
    const { levels, except } = condition;
    const named = levels.slice(0, levels.length > mostLevels + 1 ? mostLevels : undefined).map(quote);
    const rest = named.length < levels.length ? [`${formatCount(levels.length - named.length)} more`] : [];
    return `${feature} is ${except ? 'not ' : ''}${formatAlternatives([...named, ...rest])}`;
  }
  if (!condition.range) return `${feature} is missing`;
  const format = condition.date ? formatDate : formatLimit;
  const [above, upTo] = [condition.range.above, condition.range.upTo].map(
    (end) => end !== null && format(end),
  );
  if (!above && !upTo) return `${feature} is not missing`;
  const text = upTo ? `${above ? `${above} < ` : ''}${feature} ≤ ${upTo}` : `${feature} > ${above}`;
  return condition.missing ? `${text} (or missing)` : text;
}

/** What two conditions on one feature both allow. */
function both(first: Condition, second: Condition): Condition {
  if ('range' in first && 'range' in second) {
    const above = max([first, second], ({ range }) => range?.above) ?? null;
    const upTo = min([first, second], ({ range }) => range?.upTo) ?? null;
    const allowsValues = first.range && second.range && (above ?? -Infinity) < (upTo ?? Infinity);
    return {
      ...first,
      range: allowsValues ? { above, upTo } : null,
      missing: first.missing && second.missing,
    };
  }
  if ('range' in first || 'range' in second) throw new Error(`${first.feature} is of two kinds`);
  if (first.except && second.except)
    return { ...first, levels: [...new Set([...first.levels, ...second.levels])] };
  const [listed, other] = first.except ? [second, first] : [first, second];
  return {
    ...listed,
    levels: listed.levels.filter((level) => other.levels.includes(level) !== other.except),
  };
}

function narrowed(conditions: Condition[], next: Condition): Condition[] {
  if (!conditions.some(({ feature }) => feature === next.feature)) return [...conditions, next];
  return conditions.map((earlier) => (earlier.feature === next.feature ? both(earlier, next) : earlier));
}

function describeAll(conditions: Condition[], mostLevels?: number): string {
  return conditions.map((condition) => describeCondition(condition, mostLevels)).join(' and ') || 'any row';
}

/** The rules with most rows come first. */
export function rulesOf(nodes: TreeNode[], classes: string[]): Rule[] {
  const below = ({ condition, children, counts, probabilities }: TreeNode, earlier: Condition[]): Rule[] => {
    const conditions = condition ? narrowed(earlier, condition) : earlier;
    if (children.length > 0) return children.flatMap((child) => below(nodes[child], conditions));
    const text = describeAll(conditions);
    return [{ conditions, text, class: classes[maxIndex(probabilities)], rows: sum(counts), probabilities }];
  };
  return sort(below(nodes[0], []), ({ rows }) => -rows);
}

/** Of two classes, every rule gives the positive one's probability, since a rare class is seldom the likeliest. */
export function rulesGrid(
  rules: Rule[],
  classes: string[],
  positive: string | null,
  mostLevels?: number,
): Grid {
  const outcome = ({ class: likeliest, probabilities }: Rule): string[] => [
    ...(positive === null ? [likeliest] : []),
    formatPercent(probabilities[classes.indexOf(positive ?? likeliest)]),
  ];
  return {
    head: ['If', ...(positive === null ? ['Then', 'Probability'] : [`p(${positive})`]), 'Rows'],
    rows: rules.map((rule) => [
      describeAll(rule.conditions, mostLevels),
      ...outcome(rule),
      formatCount(rule.rows),
    ]),
    nameColumns: positive === null ? 2 : 1,
  };
}

export function rulesCaption(shown: number, total: number): string {
  if (total === 1) return 'The tree has no cut, so every row gets the classes’ shares.';
  return sentences(
    'Each row meets one rule. The rows and the smoothed probabilities are those of training.',
    shown < total && `These are the ${formatCount(shown)} of ${plural(total, 'rule')} with most rows.`,
    'A gap that no rule mentions goes the way of most rows.',
  );
}

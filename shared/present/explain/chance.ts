import { formatList, formatPercent, quote } from '../../core/format';
import type { Task } from '../../core/work/task';
import { MISSING_LEVEL } from '../../preprocess/coding';
import { saysNo, saysYes } from '../../task/positive';

export type Subject = Pick<Task, 'target' | 'classes'>;

/** What a class is called in a sentence. Where it only says yes or no, the target's own name says more. */
export function nameClass(name: string, { target, classes }: Subject): string {
  if (classes.length === 2 && saysYes(name)) return quote(target);
  if (Number.isFinite(Number(name))) return `${quote(target)} ${name}`;
  const isNo = classes.length === 2 && saysNo(name) && classes.some(saysYes);
  return isNo ? `${quote(name)} for ${quote(target)}` : quote(name);
}

/** In whole percent, unless it is near 0 or 1. */
export function formatChance(chance: number): string {
  return chance >= 0.095 && chance < 0.95 ? `${Math.round(100 * chance)}%` : formatPercent(chance);
}

export const nameLevel = (level: string): string => (level === MISSING_LEVEL ? 'missing' : quote(level));

/** "30% where “town” is “A”, 12% for “B” and 4.0% for “C”". The values are as they are to be written. */
export function listChances(column: string, chances: { chance: number; value: string }[]): string {
  const [first, later] = [`where ${quote(column)} is`, chances.length > 2 ? 'for' : 'where it is'];
  const parts = chances.map(
    ({ chance, value }, at) => `${formatChance(chance)} ${at === 0 ? first : later} ${value}`,
  );
  return parts.length === 2 ? parts.join(', and ') : formatList(parts);
}

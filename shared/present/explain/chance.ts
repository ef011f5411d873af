import { formatPercent, quote } from '../../core/format';
import type { Task } from '../../core/work/task';
import { saysYes } from '../../task/positive';

export type Subject = Pick<Task, 'target' | 'classes'>;

/** What a class is called in a sentence. Where it only says yes, the target's own name says more. */
export function nameClass(name: string, { target, classes }: Subject): string {
  if (classes.length === 2 && saysYes(name)) return quote(target);
  return Number.isFinite(Number(name)) ? `${quote(target)} ${name}` : quote(name);
}

/** In whole percent, unless it is near 0 or 1. */
export function formatChance(chance: number): string {
  return chance >= 0.095 && chance < 0.95 ? `${Math.round(100 * chance)}%` : formatPercent(chance);
}

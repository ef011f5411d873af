import { plural, quote, quoteList } from '../core/format';
import type { PreparingStep } from '../core/work/step';
import { classesOf } from '../table/classes';
import { levelMatcher } from '../table/matching';
import { isFreeText, isNumeric, type Column } from '../table/table';
import type { ChangeList } from './change';
import type { Names } from './done-work';

const MOST_LISTED = 5;

export function levelsOf(column: Column): string[] {
  return isNumeric(column) ? (classesOf(column)?.names ?? []) : column.levels;
}

/** How the old levels are spelled among the new ones, matched as in predicting. */
export function matchLevels(was: string[], now: string[]): Names {
  const [match, present] = [levelMatcher(was), new Set(now)];
  const names: Names = new Map();
  for (const level of now) {
    const old = match(level);
    if (old !== undefined && !names.has(old)) names.set(old, present.has(old) ? old : level);
  }
  return names;
}

/** Lists a feature's new levels. Answers with the steps that merge those that were said to be known ones. */
export function bindLevels(was: Column, now: Column, list: ChangeList): PreparingStep[] {
  if (isNumeric(was) || isNumeric(now) || isFreeText(now)) return [];
  const names = matchLevels(was.levels, now.levels);
  const known = new Set(names.values());
  const added = now.levels.filter((level) => !known.has(level));
  const gone = was.levels.filter((level) => !names.has(level));
  const column = now.name;
  if (gone.length > 0) list.note('level-gone', `${quote(column)} no longer holds ${quoteList(gone)}.`);
  if (added.length > MOST_LISTED) {
    list.note('new-level', `${quote(column)} has ${plural(added.length, 'new level')}: ${quoteList(added)}.`);
    return [];
  }
  return added.flatMap((level): PreparingStep[] => {
    const answer = list.ask(
      'new-level',
      `${quote(column)} has the new level ${quote(level)}.`,
      [...gone, ...known].map((into) => ({
        do: 'merge-level' as const,
        what: `${column}:${level}=${into}`,
        label: `Count it as ${quote(into)}`,
        into,
      })),
      'Keep it as a level of its own',
    );
    return answer ? [{ do: 'merge', column, levels: [level], into: answer.into, rest: null }] : [];
  });
}

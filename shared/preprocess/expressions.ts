import { choose, isBlank, lookup } from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';
import type { LevelCoding } from './coding';

/** As `levelGroupsOf`. */
export function groupExpression(
  { feature, seen, unseenGroup }: LevelCoding,
  level: Exact,
  stages: Stages,
): Exact {
  const ofGap = seen.find(([name]) => name === null)?.[1] ?? unseenGroup;
  const named = seen.flatMap(([name, group]) => (name === null ? [] : [[name, group] as const]));
  return stages.add(
    `${feature}: level number`,
    choose(isBlank(level), ofGap, lookup(level, named, unseenGroup)),
  );
}

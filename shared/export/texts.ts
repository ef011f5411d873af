import { blankIf, call, isBlank, type Operand } from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';

/** SQLite's parser takes only so many calls within one another. */
const REPLACEMENTS_IN_A_STAGE = 12;

/** `text` is a stage or a constant, and so is the answer. */
export function replaced(
  text: Exact,
  pairs: [old: string, fresh: string][],
  label: string,
  stages: Stages,
): Exact {
  if (pairs.length === 0) return text;
  const some = pairs
    .slice(0, REPLACEMENTS_IN_A_STAGE)
    .reduce((before, pair) => call('replace', before, ...pair), text);
  return replaced(stages.add(label, some), pairs.slice(REPLACEMENTS_IN_A_STAGE), label, stages);
}

/** In small letters, as far as it takes to compare it with `known`: SQLite itself knows only A to Z. */
export function lowerCase(text: Exact, known: string[], label: string, stages: Stages): Exact {
  const letters = new Set(known.flatMap((one) => one.toLowerCase().match(/(?![a-z])\p{Ll}/gu) ?? []));
  const pairs = [...letters].flatMap((letter): [string, string][] => {
    const capital = letter.toUpperCase();
    return capital !== letter && capital.toLowerCase() === letter ? [[capital, letter]] : [];
  });
  return replaced(stages.add(label, call('lower', text)), pairs, label, stages);
}

export function textFrom(text: Exact, start: Operand): Exact {
  return call('mid', text, start, call('length', text));
}

/** A stage that is blank where the text is empty. */
export function filledText(text: Exact, label: string, stages: Stages): Exact {
  const own = stages.add(label, text);
  return stages.add(label, blankIf([isBlank(own), call('=', call('length', own), 0)], own));
}

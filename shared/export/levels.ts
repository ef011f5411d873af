import { range } from 'd3-array';
import { blank, call, cases, choose, ifBlank, isAmong, isBlank, lookup } from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stages } from '../expression/stages/stages';
import { levelMatcher } from '../table/matching';
import { lowerCase } from './texts';

const TRUTH_SPELLINGS = ['false', 'true', 'no', 'yes', 'n', 'y', 'f', 't', '0', '1', '0.0', '1.0'];
const LONGEST_SYMBOL = 4;
const MOST_LEVELS_SPELLED_OUT = 50;

const withoutSpaces = (label: string): string => label.replaceAll(' ', '');

/** The level with the case of its letters turned round: in every way if it is short, and else all at once. */
function oddSpellings(level: string, isThorough: boolean): string[] {
  const turned = (turns: (at: number) => boolean): string =>
    level.replace(/\p{L}/gu, (letter, at: number) => {
      if (!turns(at)) return letter;
      return letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
    });
  if (!isThorough || level.length > LONGEST_SYMBOL)
    return [turned(() => true), level.toUpperCase(), level.toLowerCase()];
  return range(2 ** level.length).map((bits) => turned((at) => ((bits >> at) & 1) === 1));
}

/** The label as training spelled it, or else as it is. The tables are filled by asking `levelMatcher` itself. */
export function matchedLevel(
  name: string,
  label: Exact,
  known: string[],
  ignoresCase: boolean,
  stages: Stages,
): Exact {
  const levels = [...new Set(known)];
  const match = levelMatcher(levels, ignoresCase);
  const tableOf = (spellings: string[], keyOf: (spelling: string) => string): [string, string][] => {
    const found = new Map<string, string | undefined>();
    for (const spelling of spellings) {
      const [key, level] = [keyOf(spelling), match(spelling)];
      found.set(key, found.has(key) && found.get(key) !== level ? undefined : level);
    }
    return [...found].flatMap(([key, level]) => (level === undefined ? [] : [[key, level]]));
  };
  const codes = levels.flatMap((level) =>
    /^-?\d+(\.0)?$/.test(level) ? [level.includes('.') ? level.slice(0, -2) : `${level}.0`] : [],
  );
  const usual = levels.flatMap((level) => [level, level.toLowerCase(), level.toUpperCase()]);
  const loose = new Map(
    tableOf([...usual, ...codes, ...TRUTH_SPELLINGS], (one) => withoutSpaces(one).toLowerCase()),
  );
  const looseOf = (spelling: string): string | undefined => loose.get(withoutSpaces(spelling).toLowerCase());
  // Symbols, and levels that only their letter case or their spaces tell apart.
  const strict = tableOf(
    usual.filter((one) => looseOf(one) === undefined),
    withoutSpaces,
  );
  const refused = levels
    .flatMap((level) => oddSpellings(level, levels.length <= MOST_LEVELS_SPELLED_OUT))
    .filter((one) => looseOf(one) !== undefined && match(one) === undefined);

  const tight = stages.add(`${name}: without spaces`, call('replace', label, ' ', ''));
  const small = lowerCase(tight, levels, `${name}: in small letters`, stages);
  const symbol = stages.add(`${name}: as a symbol`, lookup(tight, strict, blank('text')));
  const isOdd = isAmong(tight, [...new Set(refused.map(withoutSpaces))]);
  const found = stages.add(
    `${name}: as in training`,
    ifBlank(symbol, cases([[isOdd, blank('text')]], lookup(small, loose, blank('text')))),
  );
  return stages.add(name, choose(isBlank(found), label, found));
}

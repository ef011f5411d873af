import { plural, quote, quoteList } from '../core/format';
import { Problem } from '../core/problem';
import { cleanText } from './cells';
import { foldCaseAndSpaces, foldSpaces, isSymbol } from './spellings';
import { areTruths, truthOf } from './truths';

/** Folded as when a table is read. Some programs write the code 3 as 3.0. */
function looseName(name: string): string {
  return foldCaseAndSpaces(cleanText(name)).replace(/^(-?\d+)\.0$/, '$1');
}

/** One export's `bill_length` is another's `Bill Length`. */
const looseColumn = (name: string): string => looseName(name.replaceAll('_', ' '));

/** Finds a name among `known`: as it is, or else the only one that differs just in letter case or spaces. */
export function nameMatcher(
  known: Iterable<string>,
  loosen: (name: string) => string = looseName,
): (name: string) => string | undefined {
  const exact = new Set(known);
  let loose: Map<string, string | undefined> | undefined;
  return (name) => {
    if (exact.has(name)) return name;
    if (!loose) {
      loose = new Map();
      for (const one of exact) loose.set(loosen(one), loose.has(loosen(one)) ? undefined : one);
    }
    return loose.get(loosen(name));
  };
}

/** Each input's column among `names`, if it has one. No column serves two inputs. */
export function matchColumnNames(inputs: string[], names: string[]): (string | undefined)[] {
  const [present, wanted] = [new Set(names), new Set(inputs)];
  const amongSpare = nameMatcher(
    names.filter((name) => !wanted.has(name)),
    looseColumn,
  );
  const amongAbsent = nameMatcher(
    [...wanted].filter((name) => !present.has(name)),
    looseColumn,
  );
  return inputs.map((name) => {
    if (present.has(name)) return name;
    const found = amongSpare(name);
    return found !== undefined && amongAbsent(found) === name ? found : undefined;
  });
}

export function matchColumns(inputs: { name: string }[], names: string[]): (string | undefined)[] {
  return matchColumnNames(
    inputs.map(({ name }) => name),
    names,
  );
}

/** As `matchColumns`, but throws a `Problem` that names what `file` lacks. */
export function requireColumns(inputs: { name: string }[], names: string[], file: string): string[] {
  const found = matchColumns(inputs, names);
  const absent = inputs.filter((_, index) => found[index] === undefined).map(({ name }) => name);
  if (absent.length === 0) return found.filter((name) => name !== undefined);
  const taken = new Set(found);
  const lacks = absent.length === 1 ? 'the column' : `${plural(absent.length, 'column')},`;
  throw new Problem(
    'missing-column',
    `${quote(file)} lacks ${lacks} ${quoteList(absent, 12)}, which the model needs. It has ${quoteList(names, 12)}.`,
    { label: 'Match the columns', match: { absent, spare: names.filter((name) => !taken.has(name)) } },
  );
}

/**
 * Finds a new row's label among a column's training levels. Any spelling of yes or no fits a column of those.
 * Letter case is ignored, except where it tells levels apart or the label is a symbol such as "mM".
 * `ignoresCase` says that the analyst had symbols merged too.
 */
export function levelMatcher(levels: string[], ignoresCase = false): (label: string) => string | undefined {
  const [exactly, loosely] = [nameMatcher(levels, foldSpaces), nameMatcher(levels)];
  const byTruth = areTruths(levels)
    ? nameMatcher(levels, (label) => String(truthOf(label)?.value))
    : undefined;
  return (label) => {
    const same = exactly(label) ?? byTruth?.(label);
    if (same !== undefined) return same;
    const level = loosely(label);
    return level === undefined || (!ignoresCase && [level, label].some(isSymbol)) ? undefined : level;
  };
}

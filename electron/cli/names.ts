import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import { namesOf, type Column, type Table } from '@shared/table/table';
import { findColumn } from '@shared/task/dataset';

/** The known name that was meant, whatever its letter case and outer spaces; else the text as typed. */
export function matchName(typed: string, known: string[]): string {
  if (known.includes(typed)) return typed;
  const alike = known.filter((name) => name.toLowerCase() === typed.trim().toLowerCase());
  return alike.length === 1 ? alike[0] : typed;
}

/** Throws where the table has no column that `matchName` finds. */
export function columnMeant(table: Table, typed: string): Column {
  return findColumn(table, matchName(typed, namesOf(table)));
}

/** Splits at commas, but keeps together a known name that has commas in it. */
function splitAtCommas(typed: string, known: string[]): string[] {
  const pieces = typed.trim() === '' ? [] : typed.split(',');
  const names: string[] = [];
  while (pieces.length > 0) {
    const joined = (count: number): string => matchName(pieces.slice(0, count).join(','), known);
    let count = pieces.length;
    while (count > 1 && !known.includes(joined(count))) count--;
    names.push(joined(count));
    pieces.splice(0, count);
  }
  return names;
}

/** The ways to read the text as known names with spaces between them; two at most, which shows a doubt. */
function splitsAtSpaces(typed: string, known: string[]): string[][] {
  const words = typed.trim().split(' ');
  const splitsBefore: string[][][] = [[[]]];
  for (let end = 1; end <= words.length; end++) {
    const splits = splitsBefore.flatMap((earlier, start) => {
      if (earlier.length === 0) return [];
      const name = matchName(words.slice(start, end).join(' '), known);
      return known.includes(name) ? earlier.map((names) => [...names, name]) : [];
    });
    splitsBefore.push(splits.slice(0, 2));
  }
  return splitsBefore[words.length];
}

/** The names in a list. PowerShell passes an unquoted `a,b` as "a b", so spaces count where commas do not serve. */
export function matchNames(typed: string, known: string[]): string[] {
  const names = splitAtCommas(typed, known);
  if (names.every((name) => known.includes(name))) return names;
  const splits = splitsAtSpaces(typed, known);
  if (splits.length < 2) return splits.at(0) ?? names;
  throw new Problem(
    'bad-task',
    `${quote(typed)} can be split into names in more than one way. Put commas between them, and the whole list in quotes.`,
  );
}

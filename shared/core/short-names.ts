const GAP = '…';
/** Of a name's start, so much is always kept. */
const LEAD = 0.25;

function commonStart(a: string[], b: string[]): number {
  let count = 0;
  while (count < a.length && a[count] === b[count]) count++;
  return count;
}

/** `shared` letters of its start are also another name's. */
function shorten(letters: string[], shared: number, most: number): string {
  const part = (from: number, to?: number): string => letters.slice(from, to).join('').trim();
  const lead = Math.floor(LEAD * most);
  // What differs is read from the start of its word.
  const word = letters.slice(0, shared).findLastIndex((letter) => /[\s_.-]/.test(letter)) + 1;
  const from = shared - word < lead ? word : shared;
  if (shared < 2 * lead) return part(0, most - lead - 1) + GAP + part(-lead);
  if (letters.length - from < most - lead)
    return part(0, most - 1 - (letters.length - from)) + GAP + part(from);
  return part(0, lead) + GAP + part(from, from + most - lead - 2) + GAP;
}

/** Each name in at most `most` letters. Of names that start alike, the part that differs is kept. */
export function shortNames(names: readonly string[], most: number): string[] {
  if (names.every(({ length }) => length <= most)) return [...names];
  const sorted = [...new Set(names)].sort();
  const spelled = sorted.map((name) => Array.from(name));
  const shortOf = new Map(
    spelled.map((letters, at) => {
      const shared = Math.max(...[at - 1, at + 1].map((other) => commonStart(letters, spelled[other] ?? [])));
      return [sorted[at], letters.length <= most ? sorted[at] : shorten(letters, shared, most)];
    }),
  );
  // Names that differ in two places may still look alike, and those are numbered.
  const taken = new Set<string>();
  for (const [name, short] of shortOf) {
    let own = short;
    for (let number = 2; taken.has(own); number++)
      own = `${Array.from(short)
        .slice(0, most - 2 - String(number).length)
        .join('')}${GAP} ${number}`;
    taken.add(own);
    shortOf.set(name, own);
  }
  return names.map((name) => shortOf.get(name) ?? name);
}

/** The known name that was meant, whatever its letter case and outer spaces; else the text as typed. */
export function matchName(typed: string, known: string[]): string {
  if (known.includes(typed)) return typed;
  const alike = known.filter((name) => name.toLowerCase() === typed.trim().toLowerCase());
  return alike.length === 1 ? alike[0] : typed;
}

/** Splits at commas, but keeps together a known name that has commas in it. */
export function matchNames(typed: string, known: string[]): string[] {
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

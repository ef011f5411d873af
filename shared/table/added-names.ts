/**
 * The input's names stay, and an added one that is taken gets a number. Spreadsheets ignore letter case, but
 * classes do not: `p(AA)` and `p(Aa)` both stay.
 */
export function distinctNames(added: string[], input: string[]): string[] {
  const taken = new Set(input.map((name) => name.trim().toLowerCase()));
  return added.map((stem) => {
    let name = stem;
    for (let suffix = 2; taken.has(name.toLowerCase()); suffix++) name = `${stem}_${suffix}`;

    return name;
  });
}

/** Pairs of classes that say no and yes, in lower case. */
const NO_AND_YES = [
  ['0', '1'],
  ['-1', '1'],
  ['no', 'yes'],
  ['n', 'y'],
  ['false', 'true'],
  ['f', 't'],
  ['negative', 'positive'],
  ['neg', 'pos'],
  ['absent', 'present'],
  ['off', 'on'],
  ['nein', 'ja'],
  ['nee', 'ja'],
  ['nej', 'ja'],
  ['falsch', 'wahr'],
  ['non', 'oui'],
  ['faux', 'vrai'],
  ['no', 'si'],
  ['no', 'sí'],
  ['no', 'sì'],
  ['não', 'sim'],
];

function plainSpelling(name: string): string {
  return Number.isFinite(Number(name)) ? String(Number(name)) : name.toLowerCase();
}

/** The second on a tie. */
export function rarerOfTwo(counts: number[]): number {
  return counts[0] < counts[1] ? 0 : 1;
}

/** The index of the class that says yes, or else of the rarer. */
export function defaultPositive(classes: string[], counts: number[]): number {
  const names = classes.map(plainSpelling);
  const pair = names.length === 2 && NO_AND_YES.find((words) => words.every((word) => names.includes(word)));
  return pair ? names.indexOf(pair[1]) : rarerOfTwo(counts);
}

export function saysYes(name: string): boolean {
  return NO_AND_YES.some(([, yes]) => yes === plainSpelling(name));
}

export function saysNo(name: string): boolean {
  return NO_AND_YES.some(([no]) => no === plainSpelling(name));
}

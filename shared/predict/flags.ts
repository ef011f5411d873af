/** The bits of a predicted row's flag. */
export const FLAGS = { unseenLevel: 1, missingCell: 2, farOutside: 4, noMatch: 8 } as const;
export type Doubt = keyof typeof FLAGS;
export const DOUBTS = Object.keys(FLAGS) as Doubt[];

const WORDS: Record<Doubt, string> = {
  unseenLevel: 'unseen level',
  missingCell: 'missing cell',
  farOutside: 'far outside the training range',
  noMatch: 'key without a match',
};

/** Empty for a row with nothing in doubt. */
export function describeFlags(flag: number): string {
  return DOUBTS.filter((doubt) => flag & FLAGS[doubt])
    .map((doubt) => WORDS[doubt])
    .join(', ');
}

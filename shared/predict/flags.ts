import { sum } from 'd3-array';

/** The bits of a predicted row's flag. An unseen gap is one in a feature that no training row lacked. */
export const FLAGS = { unseenLevel: 1, missingCell: 2, unseenGap: 16, farOutside: 4, noMatch: 8 } as const;
export type Doubt = keyof typeof FLAGS;
export const DOUBTS = Object.keys(FLAGS) as Doubt[];

const WORDS: Record<Doubt, string> = {
  unseenLevel: 'unseen level',
  missingCell: 'missing cell',
  unseenGap: 'missing cell',
  farOutside: 'far outside the training range',
  noMatch: 'key without a match',
};

/** Empty for a row with nothing in doubt. */
export function describeFlags(flag: number): string {
  return [...new Set(DOUBTS.filter((doubt) => flag & FLAGS[doubt]).map((doubt) => WORDS[doubt]))].join(', ');
}

export function countFlagged(flags: Uint8Array, doubt: Doubt): number {
  return sum(flags, (flag) => Math.sign(flag & FLAGS[doubt]));
}

export function mostHaveUnseenGap(flags: Uint8Array): boolean {
  return 2 * countFlagged(flags, 'unseenGap') > flags.length;
}

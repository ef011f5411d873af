/** The ways of writing no and yes, each as a pair. */
const PAIRS = [
  ['false', 'true'],
  ['no', 'yes'],
  ['n', 'y'],
  ['f', 't'],
  ['0', '1'],
];

export interface Truth {
  value: 0 | 1;
  /** The same for "yes" and "No", and another for "TRUE". */
  pair: number;
}

const TRUTHS = new Map(
  PAIRS.flatMap(([no, yes], pair): [string, Truth][] => [
    [no, { value: 0, pair }],
    [yes, { value: 1, pair }],
  ]),
);

export function truthOf(label: string): Truth | undefined {
  return TRUTHS.get(label.toLowerCase().replace(/^([01])[.,]0$/, '$1'));
}

/** As `truthOf`, but for no single letter, which alone may mean anything. */
export function truthOfWord(label: string): Truth | undefined {
  return /^[a-z]$/i.test(label) ? undefined : truthOf(label);
}

/** Whether the labels say only yes or no. A letter needs its opposite beside it: N among T and F is a third answer. */
export function areTruths(labels: string[]): boolean {
  if (!labels.every(truthOf)) return false;
  const letters = new Set(labels.filter((label) => !truthOfWord(label)).map((label) => label.toLowerCase()));
  return ['', 'ny', 'ft', 'fnty'].includes([...letters].sort().join(''));
}

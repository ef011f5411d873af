import { groups as groupBy, sum } from 'd3-array';
import { formatList, quote, quoteList } from '../core/format';
import type { Remedy } from '../core/problem';
import { excerpt } from './cells';
import type { Draft } from './draft';
import type { ReadContext } from './source';
import { foldCaseAndSpaces, foldSpaces, meantCases } from './spellings';
import { areTruths, truthOf } from './truths';

export interface Groups {
  /** Each spelling's group, or -1. */
  groupOf: Int32Array;
  /** Each group's commonest spelling. */
  leaders: number[];
}

export function group(
  labels: (string | null)[],
  counts: ArrayLike<number>,
  keyOf: (label: string) => string,
  tick: () => void,
): Groups {
  const groups = new Map<string, number>();
  const groupOf = new Int32Array(labels.length).fill(-1);
  const leaders: number[] = [];
  labels.forEach((label, index) => {
    tick();
    if (label === null) return;
    const key = keyOf(label);
    const found = groups.get(key) ?? leaders.length;
    if (found === leaders.length) groups.set(key, leaders.push(index) - 1);
    else if (counts[index] > counts[leaders[found]]) leaders[found] = index;
    groupOf[index] = found;
  });
  return { groupOf, leaders };
}

type Labels = (string | null)[];

function listMerges({ raw }: Draft, labels: Labels, { groupOf, leaders }: Groups, context: ReadContext) {
  const merges: string[] = [];
  let onlyPadding = true;
  groupOf.forEach((found, index) => {
    context.tick();
    const leader = leaders[found];
    if (found < 0 || leader === index) return;
    onlyPadding &&= labels[index] === labels[leader];
    merges.push(`${quote(excerpt(raw.spellings.text(index)))} into ${quote(excerpt(labels[leader] ?? ''))}`);
  });
  return { merges, onlyPadding };
}

const keepAsText = (column: string): Remedy => ({ label: 'Keep them apart', kind: { column, kind: 'text' } });

/** Both levels are named from the commonest pair of spellings, so "yes" does not stand beside "FALSE". */
function mergeTruths(draft: Draft, labels: Labels, context: ReadContext): Groups {
  const { counts } = draft.raw.spellings;
  const pairs = labels.map((label) => truthOf(label ?? '')?.pair);
  const ranks = pairs.map(
    (pair, index) =>
      draft.rows * sum(pairs, (other, at) => (other === pair ? counts[at] : 0)) + counts[index],
  );
  const merged = group(labels, ranks, (label) => String(truthOf(label)?.value), context.tick);
  const { merges, onlyPadding } = listMerges(draft, labels, merged, context);
  if (merges.length > 0) {
    context.warnings.push({
      code: 'merged-labels',
      message: `In column ${quote(draft.name)}, spellings of the same answer were merged: ${formatList(merges)}.`,
      note: true,
      ...(!onlyPadding && { remedy: keepAsText(draft.name) }),
    });
  }
  return merged;
}

function offerMerge(name: string, meant: string[][], { options, warnings }: ReadContext): void {
  const sets = meant.slice(0, 3).map((set) => quoteList(set.map(excerpt)));
  warnings.push({
    code: 'letter-case',
    message: `In column ${quote(name)}, some labels differ only in letter case: ${sets.join('; ')}. That may be their meaning, so they are kept apart.`,
    remedy: { label: 'Merge them', mergeCase: [...(options.mergeCase ?? []), name] },
  });
}

/** Groups a category's spellings into levels, and says what it merged and what it left apart. */
export function mergeLabels(draft: Draft, labels: Labels, context: ReadContext): Groups {
  const { name, raw } = draft;
  const distinct = [...new Set(labels)].filter((label) => label !== null);
  if (areTruths(distinct)) return mergeTruths(draft, labels, context);

  const { mergeCase = [] } = context.options;
  const isAsked = mergeCase.includes(name);
  const sets = groupBy(distinct, (label) => {
    context.tick();
    return foldCaseAndSpaces(label);
  })
    .map(([, set]) => set)
    .filter((set) => set.length > 1 && new Set(set.map(foldSpaces)).size > 1);
  const meant = isAsked ? [] : meantCases(sets);
  if (meant.length > 0) offerMerge(name, meant, context);

  const apart = new Set(meant.flat());
  const keyOf = (label: string): string => (apart.has(label) ? foldSpaces(label) : foldCaseAndSpaces(label));
  const merged = group(labels, raw.spellings.counts, keyOf, context.tick);
  const { merges, onlyPadding } = listMerges(draft, labels, merged, context);
  if (merges.length === 0) return merged;
  const remedy = isAsked
    ? { label: 'Keep them apart', mergeCase: mergeCase.filter((column) => column !== name) }
    : keepAsText(name);
  context.warnings.push({
    code: 'merged-labels',
    message: `In column ${quote(name)}, labels that differ only in letter case or spaces were merged: ${formatList(merges)}.`,
    ...((onlyPadding || isAsked) && { note: true }),
    ...(!onlyPadding && { remedy }),
  });
  return merged;
}

import { sum } from 'd3-array';
import { featuresOfTerm } from '../../core/work/term';
import { isNumeric, type Column } from '../../table/table';
import { FEW_LEVELS, haveManyLevels } from '../../task/many-levels';
import { withoutCoded } from '../../task/size';
import {
  groupsOfCodes,
  isCoded,
  learnLevels,
  wrongKind,
  type Coding,
  type CodingHints,
  type LevelCoding,
} from '../coding';
import type { Preprocessor } from '../preprocessor';
import type { Rows } from '../rows';
import { designMatrix, learnEncoding, type Design, type Encoding } from './encoding';

/** The categories of many levels. Their levels are numbered from 0, one category after another. */
export interface Coded {
  codings: Required<Pick<LevelCoding, 'feature' | 'groups' | 'shares'>>[];
  levels: number;
  /** Row after row, the level of each category; -1 for one that training never saw, or for shares. */
  codes: Int16Array | Int32Array;
  /** Where rows belong in part to several levels, each row's share of each. */
  parts: { level: number; shares: Float64Array }[];
}

export interface CodedDesign extends Design {
  coded?: Coded;
}

const SECONDS_PER_CODE = 3e-8;

/** For each feature, a coding that keeps every level, or none where indicators serve. */
function learnCodings(
  { columns, index }: Rows<Column>,
  { terms = [] }: CodingHints,
  poll: () => void,
): (LevelCoding | undefined)[] {
  const interacting = new Set(terms.flatMap(featuresOfTerm));
  const codings = columns.map((column) => {
    poll();
    if (isNumeric(column) || column.levels.length <= FEW_LEVELS || interacting.has(column.name))
      return undefined;
    return learnLevels(column, index, Infinity);
  });
  const many = haveManyLevels(
    codings.map((coding) => coding?.seen.filter(([level]) => level !== null).length ?? 0),
  );
  return codings.map((coding, source) => {
    const column = columns[source];
    if (!coding || !many[source] || isNumeric(column)) return undefined;
    poll();
    const [groupOf, counts] = [groupsOfCodes(coding, column), new Int32Array(coding.groups.length)];
    for (let at = 0; at < index.length; at++) counts[groupOf[column.codes[index[at]] + 1]]++;
    return { ...coding, unseenGroup: -1, shares: Float64Array.from(counts, (count) => count / index.length) };
  });
}

function codesOf(all: Coding[], { columns, index }: Rows, poll: () => void): Pick<CodedDesign, 'coded'> {
  const codings = all.filter(isCoded);
  const width = codings.length;
  if (width === 0) return {};
  const levels = sum(codings, ({ groups }) => groups.length);
  const codes = new (levels < 2 ** 15 ? Int16Array : Int32Array)(index.length * width).fill(-1);
  const parts: Coded['parts'] = [];
  let first = 0;
  codings.forEach((coding, place) => {
    poll();
    const column = columns[all.indexOf(coding)];
    if (column.kind === 'shares') {
      for (const { group, shares } of column.parts.filter(({ group }) => group >= 0))
        parts.push({ level: first + group, shares: Float64Array.from(index, (row) => shares[row]) });
    } else if (isNumeric(column)) {
      throw wrongKind(column);
    } else {
      const levelOf = groupsOfCodes(coding, column).map((group) => (group < 0 ? -1 : first + group));
      for (let at = 0; at < index.length; at++)
        codes[at * width + place] = levelOf[column.codes[index[at]] + 1];
    }
    first += coding.groups.length;
  });
  return { coded: { codings, levels, codes, parts } };
}

/** As `designMatrix`, but a category of many levels keeps them all, and takes one code a row. */
export const codedDesign: Preprocessor<CodedDesign, Encoding> = {
  ...designMatrix,
  learn(rows, hints, poll) {
    const { state, input } = learnEncoding(rows, hints, poll, learnCodings(rows, hints, poll));
    return { state, input: { ...input, ...codesOf(state.codings, rows, poll) } };
  },
  apply: (encoding, rows, poll) => ({
    ...designMatrix.apply(encoding, rows, poll),
    ...codesOf(encoding.codings, rows, poll),
  }),
  width: ({ terms, codings }) => terms.length + codings.filter(isCoded).length,
  seconds: (size) =>
    designMatrix.seconds(withoutCoded(size)) + SECONDS_PER_CODE * size.rows * (size.coded?.features ?? 0),
  bytes: (size) => size.rows * (8 * withoutCoded(size).terms + 4 * (size.coded?.features ?? 0)),
};

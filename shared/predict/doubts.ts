import { formatCount, formatList, plural, quoteList, sentences } from '../core/format';
import type { Warning } from '../core/problem';
import {
  describeUnseen,
  hadGaps,
  type Coding,
  type LevelCoding,
  type NumberCoding,
} from '../preprocess/coding';
import type { Preprocessing } from '../preprocess/preprocessor';
import { excerpt } from '../table/cells';
import { isNumeric, type Column, type LabelColumn, type NumericColumn } from '../table/table';
import type { Feature } from './features';
import { countFlagged, FLAGS, mostHaveUnseenGap, type Doubt } from './flags';

/** A value is far outside once it is beyond the training range by this share of the range's width. */
const FAR = 0.5;
/** In widths of the range. Probabilities stop changing long before this, and beyond it squares overflow. */
export const FARTHEST = 1e9;
const NAMED_LEVELS = 3;

/** What is in doubt about one feature's cells. */
export interface Inspection extends Feature, Record<Doubt, number> {
  coding: Coding;
  unseenLevels: string[];
}

type Found = Partial<Inspection>;

const gapDoubt = (coding: Coding): Doubt => (hadGaps(coding) ? 'missingCell' : 'unseenGap');

function inspectNumbers(column: NumericColumn, coding: NumberCoding, flags: Uint8Array): Found {
  const { values } = column;
  const [low, high] = coding.range;
  const [width, gap] = [high - low, gapDoubt(coding)];
  let [gaps, farOutside] = [0, 0];
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row]) && !coding.ticked) {
      gaps++;
      flags[row] |= FLAGS[gap];
    } else if (values[row] < low - FAR * width || values[row] > high + FAR * width) {
      farOutside++;
      flags[row] |= FLAGS.farOutside;
    }
  }
  const bounded = (value: number): number =>
    Math.min(Math.max(value, low - FARTHEST * width), high + FARTHEST * width);
  const overflows = farOutside > 0 && values.some((value) => Math.abs(value - low) > FARTHEST * width);
  return { [gap]: gaps, farOutside, column: overflows ? { ...column, values: values.map(bounded) } : column };
}

function inspectLevels({ levels, codes }: LabelColumn, coding: LevelCoding, flags: Uint8Array): Found {
  const seen = new Set(coding.seen.map(([level]) => level));
  const isUnseen = levels.map((level) => !seen.has(level));
  const gap = gapDoubt(coding);
  let [gaps, unseenLevel] = [0, 0];
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] < 0) {
      gaps++;
      flags[row] |= FLAGS[gap];
    } else if (isUnseen[codes[row]]) {
      unseenLevel++;
      flags[row] |= FLAGS.unseenLevel;
    }
  }
  return { [gap]: gaps, unseenLevel, unseenLevels: levels.filter((_, code) => isUnseen[code]) };
}

/** Marks the doubtful rows in `flags`. The columns that come back are safe to compute with. */
export function inspect(
  { codings, unused }: Preprocessing,
  features: Feature[],
  flags: Uint8Array,
  poll: () => void,
): Inspection[] {
  const examine = (column: Column, coding: Coding): Found => {
    if (isNumeric(column))
      return coding.kind === 'number' && !unused.includes(coding.feature)
        ? inspectNumbers(column, coding, flags)
        : {};
    return coding.kind === 'levels' ? inspectLevels(column, coding, flags) : {};
  };
  return features.map((feature, source) => {
    poll();
    const coding = codings[source];
    for (const row of feature.unmatched) flags[row] |= FLAGS.noMatch;
    const clean = {
      coding,
      noMatch: feature.unmatched.length,
      unseenLevel: 0,
      missingCell: 0,
      unseenGap: 0,
      farOutside: 0,
      unseenLevels: [],
    };
    return { ...feature, ...clean, ...examine(feature.column, coding) };
  });
}

/** The gravest first. */
const WORDING: Record<
  Doubt,
  { code: string; has: string; effect: (codings: Coding[], flags: Uint8Array) => string }
> = {
  unseenGap: {
    code: 'missing-filled',
    has: 'a gap where no training row had one',
    effect: (_, flags) =>
      mostHaveUnseenGap(flags)
        ? 'The model only guesses at such a cell, so its scores do not hold for these rows. To predict them, fit a model without what they lack.'
        : 'The model only guesses at such a cell, so these rows’ probabilities are less sure than its scores suggest.',
  },
  unseenLevel: {
    code: 'unseen-level',
    has: 'a level that no training row had',
    effect: describeUnseen,
  },
  missingCell: {
    code: 'missing-filled',
    has: 'a missing or unusable cell',
    effect: () => 'Such a cell is treated as gaps in the training rows were.',
  },
  noMatch: {
    code: 'no-match',
    has: 'a key with no match in the joined file',
    effect: () => 'The joined cells of such a row count as missing.',
  },
  farOutside: {
    code: 'far-outside',
    has: 'a value far outside the training range',
    effect: () =>
      'The model has seen nothing like it: check the unit, and do not rely on those probabilities.',
  },
};

function place(found: Inspection, doubt: Doubt): string {
  const detail =
    doubt === 'unseenLevel'
      ? quoteList(found.unseenLevels.map(excerpt), NAMED_LEVELS)
      : formatCount(found[doubt]);
  return `${found.label} (${detail})`;
}

export function describeDoubts(inspections: Inspection[], flags: Uint8Array): Warning[] {
  const codings = inspections.map(({ coding }) => coding);
  return (Object.keys(WORDING) as Doubt[]).flatMap((doubt) => {
    const places = inspections.filter((found) => found[doubt] > 0).map((found) => place(found, doubt));
    if (places.length === 0) return [];
    const rows = countFlagged(flags, doubt);
    const { code, has, effect } = WORDING[doubt];
    const all = rows > 1 && rows === flags.length ? 'All ' : '';
    const finding = `${all}${plural(rows, 'row has', 'rows have')} ${has}, in ${formatList(places)}.`;
    return { code, message: sentences(finding, effect(codings, flags)) };
  });
}

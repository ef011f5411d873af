import { range } from 'd3-array';
import { formatList, formatNumber, formatPercent, quote } from '../../core/format';
import { allPositions } from '../../numerics/arrays/positions';
import { predict, type Pipeline } from '../../pipeline/pipeline';
import { shiftProbabilities } from '../../pipeline/shifts';
import { MISSING_LEVEL, type Coding, type NumberCoding } from '../../preprocess/coding';
import { termsOf } from '../../preprocess/design/encoding';
import type { Term } from '../../preprocess/design/term';
import { formatDate, type Column } from '../../table/table';
import { listedValues } from './listed-values';
import { cellsOf, type Sheet, type SheetCell } from './sheet';

/** Even odds have 500 points, and every 20 more double the odds. */
export const POINTS = { even: 500, doubling: 20 };

export function pointsOf(chance: number, other: number): number {
  return POINTS.even + POINTS.doubling * Math.log2(chance / other);
}

/** A leaf of a tree: its conditions in words, and each class's probability. */
export interface LeafRule {
  text: string;
  probabilities: number[];
}

/** One value of a feature. Null is a gap. */
interface Line {
  value: number | string | null;
  shown: SheetCell['value'];
}

function numberLines(
  { feature, range: [low, high], ticked }: NumberCoding,
  terms: Term[],
  isDate: boolean,
  pointsAt?: (values: number[]) => number[],
): Line[] {
  const show = (value: number): SheetCell['value'] =>
    isDate ? formatDate(Math.ceil(value)) : Number(value.toPrecision(12));
  const cuts = terms.flatMap(({ factors }) =>
    factors?.length === 1 && factors[0].feature === feature ? (factors[0].band?.[0] ?? []) : [],
  );
  if (cuts.length > 0)
    return [
      { value: low, shown: `under ${show(cuts[0])}` },
      ...cuts.map((value) => ({ value, shown: `from ${show(value)}` })),
    ];
  const values = listedValues(low, high, isDate, pointsAt);
  return [
    ...values.map((value) => ({ value, shown: show(value) })),
    ...(ticked ? [{ value: null, shown: MISSING_LEVEL }] : []),
  ];
}

function columnOf({ feature: name, kind }: Coding, lines: Pick<Line, 'value'>[]): Column {
  const values = lines.map(({ value }) => value);
  if (kind === 'number')
    return { kind, name, values: Float64Array.from(values, (value) => Number(value ?? NaN)) };
  const levels = [...new Set(values.flatMap((value) => value?.toString() ?? []))];
  const codeOf = new Map(levels.map((level, code) => [level, code]));
  const codes = Int32Array.from(values, (value) => (value === null ? -1 : (codeOf.get(String(value)) ?? -1)));
  return { kind: 'category', name, levels, codes };
}

function straightLine(lines: Line[], points: number[], isDate: boolean): string {
  const slopes = range(1, lines.length).map(
    (at) => points[at] / (Number(lines[at].value) - Number(lines[0].value)),
  );
  if (lines.length < 3 || typeof lines[0].value !== 'number' || /^under /.test(String(lines[0].shown)))
    return '';
  const isStraight = slopes.every((slope) => Math.abs(slope - slopes[0]) <= 1e-6 * Math.abs(slopes[0]));
  return isStraight
    ? `${formatNumber(slopes[0], 4)} for each further ${isDate ? 'day' : 'unit'}`
    : 'A curve: interpolate';
}

/** Empty where the lines add up to the whole model. */
function describeOmitted(terms: Term[]): string {
  const pairs = terms.flatMap(({ factors = [] }) =>
    factors.length > 1 ? factors.map(({ feature }) => quote(feature)).join(' × ') : [],
  );
  if (pairs.length === 0) return '';
  return `The scorecard leaves out ${formatList([...new Set(pairs)])}, so only the sheet Predict has the full points.`;
}

/** Each feature is moved in turn, while the others stay at their first lines. */
function featureRows(fit: Pipeline, dates: string[]): SheetCell[][] {
  const { codings, unused } = fit.preprocessing;
  const terms = termsOf(fit.preprocessing);
  const linesOf = (coding: Coding, pointsAt?: (values: number[]) => number[]): Line[] =>
    coding.kind === 'number'
      ? numberLines(coding, terms, dates.includes(coding.feature), pointsAt)
      : [
          ...coding.seen.map(([value]) => ({ value, shown: value ?? MISSING_LEVEL })),
          { value: '\0', shown: '(any other)' },
        ];
  const firstLines = codings.map((coding) => linesOf(coding)[0]);
  const pointsAlong = (moved: number, lines: Pick<Line, 'value'>[]): number[] => {
    const index = allPositions(lines.length);
    const columns = codings.map((coding, source) =>
      columnOf(coding, source === moved ? lines : lines.map(() => firstLines[source])),
    );
    const chances = predict(fit, { columns, index }, () => {});
    return Array.from(index, (at) =>
      pointsOf(chances[2 * at + fit.positive], chances[2 * at + 1 - fit.positive]),
    );
  };
  const [start] = pointsAlong(-1, [{ value: null }]);
  const rows = codings.flatMap((coding, source) => {
    const { feature } = coding;
    if (unused.includes(feature)) return [];
    const lines = linesOf(coding, (values) =>
      pointsAlong(
        source,
        values.map((value) => ({ value })),
      ),
    );
    const points = pointsAlong(source, lines).map((total, _, [first]) => total - first);
    return lines.map(({ shown }, at): SheetCell[] => [
      { value: at === 0 ? feature : '', style: 'bold' },
      { value: shown, style: 'paragraph' },
      { value: points[at], style: 'points' },
      { value: at === 0 ? straightLine(lines, points, dates.includes(feature)) : '' },
    ]);
  });
  return [
    [
      ...cellsOf(['Feature', 'Value'], 'leftHead'),
      ...cellsOf(['Points'], 'head'),
      ...cellsOf(['In between'], 'leftHead'),
    ],
    [
      { value: 'Start with', style: 'bold' },
      { value: '' },
      { value: start, style: 'points' },
      { value: describeOmitted(terms), style: 'bold' },
    ],
    ...rows,
  ];
}

/** How to read the scorecard. */
export function describeScorecard(fit: Pipeline, isTree: boolean): string {
  const scale = `${POINTS.even} points are even odds of ${quote(fit.classes[fit.positive])}, and every ${POINTS.doubling} more double the odds: ${POINTS.even - 2 * POINTS.doubling} points are ${formatPercent(1 / 5)}, and ${POINTS.even + 2 * POINTS.doubling} are ${formatPercent(4 / 5)}.`;
  if (isTree) return `On the sheet Scorecard, find the one rule that a row meets. ${scale}`;
  const limits =
    describeOmitted(termsOf(fit.preprocessing)) ||
    'A missing number is estimated, so read the points of such a row on the sheet Predict.';
  return `On the sheet Scorecard, add one line for each feature to the start. Between two lines of a curve, interpolating is off by about a point at most. ${scale} ${limits}`;
}

/** Of a model of two classes. A tree's has its `rules`. `dates` names the features that are dates. */
export function scorecardOf(fit: Pipeline, dates: string[], rules?: LeafRule[]): Sheet {
  const { classes, positive } = fit;
  if (!rules)
    return { name: 'Scorecard', frozenColumns: 0, widths: [28, 30, 10, 36], rows: featureRows(fit, dates) };
  const rows = rules.map(({ text, probabilities }): SheetCell[] => {
    const chances = shiftProbabilities(Float64Array.from(probabilities), fit.shifts ?? [0, 0]);
    return [
      { value: text, style: 'paragraph' },
      { value: pointsOf(chances[positive], chances[1 - positive]), style: 'points' },
      { value: chances[positive], style: 'probability' },
    ];
  });
  return {
    name: 'Scorecard',
    frozenColumns: 0,
    widths: [80, 10, 16],
    rows: [
      [...cellsOf(['Rule'], 'leftHead'), ...cellsOf(['Points', `p(${classes[positive]})`], 'head')],
      ...rows,
    ],
  };
}

import { sort, sum } from 'd3-array';
import { formatCount, formatNumber, plural, sentences } from '../core/format';
import type { Task } from '../core/work/task';
import type { Coding, NumberCoding } from '../preprocess/coding';
import type { Encoding } from '../preprocess/design/encoding';
import { LEAST_GAPS } from '../preprocess/gaps/gap-terms';
import type { FillEquation, FillRegression, Regressor } from '../preprocess/gaps/regression';
import type { Preprocessing } from '../preprocess/preprocessor';
import type { Grid } from './grid';

const MOST_FEATURES = 60;
/** An equation's terms in print, where there are few equations and where there are many. */
const MOST_TERMS = { few: 8, many: 2 };
const FEW_FEATURES = 10;

export interface FillsView {
  grid: Grid;
  caption: string;
}

const TICKED_AND_CATEGORIES =
  'A blank in a column of one value is told apart from it, and a missing category is a level of its own.';

const METHODS: Record<Task['missing'], string> = {
  fill: `A missing number is filled by regression on the other features, never the target, and a number with ${LEAST_GAPS} gaps or more gets a term for “missing”. Trees take gaps as they are. ${TICKED_AND_CATEGORIES}`,
  median: `A missing number is filled with the median. Trees take gaps as they are. ${TICKED_AND_CATEGORIES}`,
  drop: 'Rows with a missing feature are dropped.',
};

/** `earlier` says that an earlier version of Sepal fitted one of the models. */
export function describeGaps({ missing }: Task, earlier: boolean): string {
  return sentences(
    METHODS[missing],
    earlier && missing === 'fill' && 'Models fitted by Sepal 0.2.0 or before use the median.',
  );
}

function regressorName({ source, group }: Regressor, codings: Coding[]): string {
  const coding = codings[source];
  return coding.kind === 'levels' ? `[${coding.feature}: ${coding.groups[group ?? 0]}]` : coding.feature;
}

/** In the file's units, with the strongest terms first. The rest are held at their means. */
function describeEquation(
  { regressor, weights }: FillEquation,
  { regressors }: FillRegression,
  codings: Coding[],
  most: number,
): string {
  const { center, scale } = regressors[regressor];
  const others = [...regressors.keys()].filter((j) => j !== regressor);
  const shown = sort(others, (j) => -Math.abs(weights[1 + j]))
    .slice(0, most)
    .map((j) => ({ ...regressors[j], slope: (scale * weights[1 + j]) / regressors[j].scale }));
  const intercept = center + scale * weights[0] - sum(shown, (term) => term.slope * term.center);
  const terms = shown.map(
    (term) =>
      `${term.slope < 0 ? '−' : '+'} ${formatNumber(Math.abs(term.slope), 4)} × ${regressorName(term, codings)}`,
  );
  const rest = others.length > most ? [`+ ${plural(others.length - most, 'more term')}`] : [];
  return [formatNumber(intercept, 4).replace(/^-/, '−'), ...terms, ...rest].join(' ');
}

/** What fills each number that had gaps in the training rows, those with the most first. */
export function viewFills(preprocessing: Preprocessing | Encoding): FillsView | undefined {
  if (!('terms' in preprocessing)) return undefined;
  const { codings, regression, unused } = preprocessing;
  const gappy = codings.filter(
    (coding): coding is NumberCoding =>
      coding.kind === 'number' && Boolean(coding.gaps) && !unused.includes(coding.feature),
  );
  if (gappy.length === 0) return undefined;
  const most = gappy.length > FEW_FEATURES ? MOST_TERMS.many : MOST_TERMS.few;
  const equationOf = (coding: Coding): FillEquation | undefined =>
    regression?.equations.find(
      ({ regressor }) => codings[regression.regressors[regressor].source] === coding,
    );
  const describe = (coding: NumberCoding): string => {
    const equation = equationOf(coding);
    if (regression && equation) return describeEquation(equation, regression, codings, most);
    return coding.ticked ? `${coding.fill}, as a blank` : `${formatNumber(coding.fill, 4)}, the median`;
  };
  const rows = sort(gappy, ({ gaps = 0 }) => -gaps)
    .slice(0, MOST_FEATURES)
    .map((coding) => [coding.feature, describe(coding), formatCount(coding.gaps ?? 0)]);
  const regressors = gappy.some(equationOf) ? (regression?.regressors ?? []) : [];
  const caption = sentences(
    'From the training rows of the final fit.',
    regressors.length > 0 &&
      'A fill stays within the range of the known values, and several gaps in one row are filled from each other in turn.',
    regressors.some(({ group }) => group !== null) && 'A level in brackets counts 1 in its rows, and else 0.',
    regressors.length > most + 1 &&
      `The ${most} strongest terms are shown, and the constant holds the others at their means.`,
    gappy.length > MOST_FEATURES &&
      `Of ${plural(gappy.length, 'feature')} with gaps, the ${MOST_FEATURES} with the most are listed.`,
  );
  return {
    grid: { head: ['Feature', 'Filled with', 'Gaps'], rows, nameColumns: 2 },
    caption,
  };
}

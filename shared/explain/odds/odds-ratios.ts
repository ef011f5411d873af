import { max, sum } from 'd3-array';
import { UNVECTORISED } from '../../models/cost';
import type { TrainingData } from '../../models/model';
import type { Coefficient, Coefficients, IntervalSource } from '../../models/parts';
import { positionsWhere } from '../../numerics/arrays/positions';
import { isCoded } from '../../preprocess/coding';
import { designMatrix, type Encoding } from '../../preprocess/design/encoding';
import { rowsFor, type Rows } from '../../preprocess/rows';
import { countCodes } from '../../table/classes';
import { isMissing, isNumeric, type Column } from '../../table/table';
import type { Dataset } from '../../task/dataset';
import { splitsOf } from '../../task/folds';
import { trainingRows } from '../../validation/fit-split';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import { blocksOf, type Block } from './blocks';
import { originsOf, withOrigins } from './centring';
import { withColumns } from './columns';
import { designInformation, varianceInflation } from './inflation';
import { logisticRegression } from './logistic-refit';
import { ordinalRegression } from './ordinal-refit';
import type { Estimator, Regression } from './refit';
import { meaningsOf, type TermMeaning } from './sides';
import { chooseTest, testBlocks, type TestKind } from './tests';
import type { TestResult } from './wald';

/** One slope, on the log-odds scale and for one unit of each number. */
export interface Effect extends TermMeaning {
  class: string;
  adjusted: Coefficient;
  /** From a regression on its feature alone. An interaction and a spline have none. */
  crude: (Coefficient & { firth: boolean }) | null;
}

interface BlockTest {
  block: string;
  /** Its columns in the design matrix. */
  terms: number;
  test: TestResult | null;
  inflation: number | null;
}

export interface OddsRatios extends Omit<Coefficients, 'rows' | 'against' | 'finite'> {
  against: string;
  effects: Effect[];
  /** The model's tuned penalty would bias its ratios, so these are from a fit without it. */
  isRefitted: boolean;
  /** The table is too large for crude odds ratios. */
  crudeSkipped: boolean;
  testKind: TestKind;
  tests: BlockTest[];
  /** Whether variance inflation is that of the fit's estimates, or of the terms alone. */
  inflationOf: 'estimates' | 'terms';
  /** The training rows outside the commonest class. */
  events: number;
  slopes: number;
}

/** Multiplications for the tests, and as many for the crude odds ratios: a few seconds each. */
const BUDGET = 2e10;
/** A larger design matrix is not made again. */
const MOST_CELLS = 3e7;
const MOST_TERMS = 500;
/** What copying one cell of the matrix counts for. */
const COPYING = 4 * UNVECTORISED;

const ESTIMATORS: Partial<Record<IntervalSource, Estimator>> = {
  wald: 'maximum-likelihood',
  'firth-wald': 'firth',
};

const UNTESTED: Partial<Record<IntervalSource, TestKind>> = {
  credible: 'none-bayesian',
  'none-gradient-ascent': 'none-not-at-optimum',
  'none-not-identified': 'none-not-at-optimum',
  'none-too-many-weights': 'none-too-large',
};

/** With fewer events to a slope, even Firth's estimates are too wild to print. */
const FEWEST_EVENTS_A_SLOPE = 2;

const eventsOf = ({ labels, classes }: Pick<TrainingData, 'labels' | 'classes'>): number =>
  labels.length - (max(countCodes(labels, classes.length)) ?? 0);

/** How the tested fit is made. A penalty that Sepal chose for the sake of predictions gives way to Firth's method. */
function estimatorOf(data: TrainingData, intervals: IntervalSource): Estimator | undefined {
  if (intervals !== 'none-tuned') return ESTIMATORS[intervals];
  const slopes = data.terms.length * (data.classes.length - 1);
  return eventsOf(data) >= FEWEST_EVENTS_A_SLOPE * slopes ? 'firth' : undefined;
}

const keyOf = (name: string, term: string): string => JSON.stringify([name, term]);

/** Each feature alone. A number takes only the rows that have it, since its fills come from the other features. */
function crudeRows(
  {
    data,
    rows,
    regression,
    against,
  }: { data: TrainingData; rows: Rows<Column>; regression: Regression; against: string },
  blocks: Block[],
  poll: () => void,
): NonNullable<Effect['crude']>[] {
  return blocks.flatMap(({ columns, features }) => {
    const column = rows.columns.find(({ name }) => name === features.at(0));
    const present =
      column && isNumeric(column)
        ? positionsWhere(rows.index.length, (at) => !isMissing(column, rows.index[at]))
        : undefined;
    if (present?.every((at) => data.labels[at] === data.labels[present[0]])) return [];
    const found = withColumns(data, { columns, rows: present }, poll, (part) =>
      regression.fit(part, 'automatic', poll).coefficients(),
    );
    const firth = found.intervals === 'firth-wald';
    return found.finite && found.against === against ? found.rows.map((row) => ({ ...row, firth })) : [];
  });
}

type Refits = Pick<OddsRatios, 'testKind' | 'tests' | 'inflationOf' | 'isRefitted'> & {
  /** Null where there would be too many. */
  crude: NonNullable<Effect['crude']>[] | null;
  /** The coefficients under `origins`. */
  rows: Coefficient[];
  origins: Map<string, number>;
};

function refitAll(
  data: TrainingData,
  rows: Rows<Column>,
  encoding: Encoding,
  coefficients: Coefficients & { against: string },
  poll: () => void,
): Refits {
  const { terms, codings } = encoding;
  const { intervals, against } = coefficients;
  const blocks = blocksOf(terms);
  const regression = coefficients.ordered ? ordinalRegression : logisticRegression;
  const workOf = (columns: number, estimator: Estimator): number =>
    regression.work(data, columns, estimator) + COPYING * data.labels.length * columns;

  const estimator = estimatorOf(data, intervals);
  const kind = estimator
    ? chooseTest(data, blocks, workOf(terms.length, estimator), estimator, BUDGET)
    : (UNTESTED[intervals] ?? 'none-penalty');
  const whole = estimator && kind !== 'none-too-large' && regression.fit(data, estimator, poll);
  const refitted = whole && intervals === 'none-tuned' ? whole.coefficients().rows : null;
  const unbounded = new Set(coefficients.rows.filter((row) => row.unbounded).map(({ term }) => term));
  const tests = whole
    ? testBlocks({ data, regression, estimator, whole, kind, unbounded }, blocks, poll)
    : [];
  const information = whole && unbounded.size === 0 && whole.information();
  // The levels that are held as codes are not in the matrix, and so their share in any inflation would be missed.
  const inflation = codings.some(isCoded)
    ? null
    : varianceInflation(information || designInformation(data, poll), blocks, poll);

  const origins = whole ? originsOf(encoding, rows) : new Map<string, number>();
  const single = blocks.filter(
    ({ features, columns }) => features.length < 2 && !terms[columns[0]].factors?.[0].spline,
  );
  const affordable = sum(single, ({ columns }) => workOf(columns.length, 'automatic')) <= BUDGET;
  return {
    testKind: kind,
    tests: blocks.map(({ name, columns }, at) => ({
      block: name,
      terms: columns.length,
      test: tests.at(at) ?? null,
      inflation: inflation?.[at] ?? null,
    })),
    inflationOf: information ? 'estimates' : 'terms',
    isRefitted: refitted !== null,
    crude: affordable ? crudeRows({ data, rows, regression, against }, single, poll) : null,
    origins,
    rows:
      estimator && origins.size > 0
        ? withOrigins(
            data,
            terms,
            origins,
            poll,
            (centred) => regression.fit(centred, estimator, poll).coefficients().rows,
          )
        : (refitted ?? coefficients.rows),
  };
}

/** What a journal prints of a final fit, from the rows that it was trained on. */
export function oddsRatiosOf(
  dataset: Dataset,
  encoding: Encoding,
  coefficients: Coefficients & { against: string },
  poll: () => void,
): OddsRatios {
  const training = trainingRows(dataset, splitsOf(dataset.validation)[0]);
  const rows = rowsFor(encoding.codings, training);
  const { labels, groups, weights, classes, positive } = training;
  const { length } = encoding.terms;
  const { rows: own, against, intervals, ordered, survey } = coefficients;

  const tooLarge = length > MOST_TERMS || length * labels.length > MOST_CELLS;
  const design = tooLarge || length === 0 ? null : designMatrix.apply(encoding, rows, poll);
  const {
    crude,
    rows: adjusted,
    origins,
    ...tested
  }: Refits = design
    ? refitAll({ ...design, labels, groups, weights, classes, positive }, rows, encoding, coefficients, poll)
    : {
        testKind: 'none-too-large',
        tests: [],
        inflationOf: 'terms',
        isRefitted: false,
        crude: null,
        rows: own,
        origins: new Map(),
      };
  if (design) releaseMatrix(design.matrix);

  const dates = new Set(rows.columns.filter(({ kind }) => kind === 'date').map(({ name }) => name));
  const meanings = new Map(meaningsOf(encoding, dates, origins).map((meaning) => [meaning.term, meaning]));
  const crudes = new Map(crude?.map((row) => [keyOf(row.class, row.term), row]));
  const effects = adjusted.flatMap((row) => {
    const meaning = meanings.get(row.term);
    if (!meaning) return [];
    return {
      ...meaning,
      class: row.class,
      adjusted: row,
      crude: crudes.get(keyOf(row.class, row.term)) ?? null,
    };
  });
  return {
    ...tested,
    against,
    intervals: tested.isRefitted ? 'firth-wald' : intervals,
    ordered,
    survey,
    groups: coefficients.groups,
    effects,
    crudeSkipped: tooLarge || (design !== null && crude === null),
    events: eventsOf(training),
    slopes: effects.length,
  };
}

import { quoteList } from '../core/format';
import { dampedCholesky, solveInPlace } from '../numerics/algebra/cholesky';
import { releaseMatrix } from '../wasm/matrix/design-matrix';
import { crossProducts } from '../wasm/passes/hessian';
import { Problem, type Warning } from '../core/problem';
import { cellsOf, type Column, isNumeric } from '../table/table';
import type { CodingHints } from '../preprocess/coding';
import type { Dataset } from '../task/dataset';
import { encode, type Encoding, learnEncoding } from '../preprocess/encoding';
import { untick } from '../task/remedies';
import { finalTraining, stratifiedSample } from '../task/sample';
import type { Task } from '../core/work/task';

/** The search takes time by the square of the terms. Beyond this many it is left to the fit. */
const MOST_TERMS = 500;
const SCREENING_ROWS = 3_000;
/** A standardised term with a smaller coefficient plays no part in another. */
const NEGLIGIBLE = 1e-6;

/** A gap counts as a value: a fit tells it from a category's levels, and from a number's only value. */
function isConstant(column: Column, rows: Int32Array): boolean {
  const cells = cellsOf(column);
  const first = cells[rows[0]];
  return rows.every((row) => cells[row] === first || Object.is(cells[row], first));
}

function encodingOf(features: Column[], rows: Int32Array, hints: CodingHints, poll: () => void): Encoding {
  const { encoding, matrix } = learnEncoding(features, rows, hints, poll);
  releaseMatrix(matrix);
  return encoding;
}

/** The features that vary and yet keep no term. */
function withoutTerms(features: Column[], { terms, constant }: Encoding): Column[] {
  const accounted = new Set([...terms.map(({ feature }) => feature), ...constant]);
  return features.filter(({ name }) => !accounted.has(name));
}

/** The suspects, and the features that they follow from in these rows. */
function involved(
  features: Column[],
  suspects: Column[],
  encoding: Encoding,
  rows: Int32Array,
  hints: CodingHints,
  poll: () => void,
): Column[] {
  const own = suspects.map((column) => encodingOf([column], rows, hints, poll));
  const ownTerms = own.flatMap(({ terms }, at) =>
    terms.map((term) => ({ ...term, source: features.length + at })),
  );
  const joint = {
    ...encoding,
    codings: [...encoding.codings, ...own.flatMap(({ codings }) => codings)],
    terms: [...encoding.terms, ...ownTerms],
  };
  const { matrix } = encode(joint, [...features, ...suspects], rows, poll);
  const products = crossProducts(matrix, poll);
  releaseMatrix(matrix);
  const [kept, width] = [encoding.terms.length, joint.terms.length];
  const gram = Float64Array.from(
    { length: kept * kept },
    (_, at) => products[Math.floor(at / kept) * width + (at % kept)],
  );
  const factor = dampedCholesky(gram, new Float64Array(kept).fill(1e-12), poll);
  const names = new Set(suspects.map(({ name }) => name));
  for (let term = kept; term < width; term++) {
    poll();
    const coefficients = products.slice(term * width, term * width + kept);
    solveInPlace(factor, coefficients);
    encoding.terms.forEach(
      ({ feature }, at) => Math.abs(coefficients[at]) > NEGLIGIBLE && names.add(feature),
    );
  }
  return features.filter(({ name }) => names.has(name));
}

/** A sample finds the suspects, and all rows of the few features involved confirm them. */
function collinearFeatures(
  varying: Column[],
  rows: Int32Array,
  sample: Int32Array,
  hints: CodingHints,
  poll: () => void,
): Column[] {
  // The finest categories come first, so that it is the region that follows from the country.
  const fineness = (column: Column): number => (isNumeric(column) ? 2 : column.levels.length);
  const features = varying.toSorted((a, b) => fineness(b) - fineness(a));
  const encoding = encodingOf(features, sample, hints, poll);
  const suspects = withoutTerms(features, encoding);
  if (suspects.length === 0 || sample.length === rows.length) return suspects;
  const few = involved(features, suspects, encoding, sample, hints, poll);
  return withoutTerms(few, encodingOf(few, rows, hints, poll));
}

function note(code: string, task: Task, columns: Column[], one: string, many: string): Warning[] {
  if (columns.length === 0) return [];
  const names = columns.map(({ name }) => name);
  const message = `${quoteList(names, 8)} ${names.length === 1 ? `${one}, and adds` : `${many}, and add`} nothing.`;
  return [{ code, message, note: true, remedy: untick(task, names) }];
}

/** Features that are constant or collinear over the final fit's training rows. A fit would set them aside. */
export function findRedundant(task: Task, dataset: Dataset, features: Column[], poll: () => void): Warning[] {
  const training = finalTraining(dataset);
  const constant = features.filter((column) => {
    poll();
    return isConstant(column, training.rows);
  });
  const constants = note('constant', task, constant, 'never varies', 'never vary');
  if (dataset.size.terms > MOST_TERMS) return constants;
  const varying = features.filter((column) => !constant.includes(column));
  try {
    const collinear = collinearFeatures(
      varying,
      training.rows,
      stratifiedSample(training, SCREENING_ROWS).rows,
      { baselines: [], gappy: dataset.gappy },
      poll,
    );
    const [one, many] = ['follows', 'follow'].map((verb) => `${verb} exactly from other features`);
    return [...constants, ...note('collinear', task, collinear, one, many)];
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'value-too-large') throw error;
    return [...constants, { code: error.code, message: error.message }];
  }
}

import { range, sum } from 'd3-array';
import { isCoded } from '../../preprocess/coding';
import { codedDesign } from '../../preprocess/design/coded';
import type { Encoding } from '../../preprocess/design/encoding';
import type { Rows } from '../../preprocess/rows';
import { releaseMatrix } from '../../wasm/matrix/design-matrix';
import { logChance, type ScoreExplainer } from '../contributions';
import type { LinearModel } from './linear-model';
import { termSplitter } from './term-parts';

/**
 * Of a model whose scores are an intercept plus a part for each feature, which `partsOf` gives, laid out as the
 * values are. A Shapley value is the feature's part less its mean over the reference rows.
 */
export function centredParts(
  { classCount, outcomeClasses, weights }: LinearModel,
  vectors: number,
  partsOf: (rows: Rows) => Float64Array,
  reference: Rows,
): ScoreExplainer {
  const [typical, features, count] = [partsOf(reference), reference.columns.length, reference.index.length];
  const means = new Float64Array(vectors * features);
  for (let at = 0; at < typical.length; at++) means[at % means.length] += typical[at] / count;
  const base = new Array<number>(classCount).fill(logChance(0));
  outcomeClasses.forEach((own, vector) => {
    const ownMeans = means.subarray(vector * features, (vector + 1) * features);
    base[own] = vector < vectors ? weights[(vector * weights.length) / vectors] + sum(ownMeans) : 0;
  });
  return (rows) => {
    const values = partsOf(rows);
    for (let at = 0; at < values.length; at++) values[at] -= means[at % means.length];
    return { base, classes: outcomeClasses.slice(0, vectors), values };
  };
}

export function linearContributions(
  model: LinearModel,
  encoding: Encoding,
  reference: Rows,
  poll: () => void,
): ScoreExplainer {
  const { codings, terms } = encoding;
  const codedSources = range(codings.length).filter((source) => isCoded(codings[source]));
  const width = 1 + terms.length + sum(codings.filter(isCoded), ({ groups }) => groups.length);
  const vectors = model.weights.length / width;
  const split = termSplitter(encoding, reference, poll);
  const partsOf = (rows: Rows): Float64Array => {
    const { matrix, coded } = codedDesign.apply(encoding, rows, poll);
    const parts = new Float64Array(matrix.rows * vectors * codings.length);
    const add = (row: number, source: number, term: number, cell: number): void => {
      for (let vector = 0; vector < vectors; vector++)
        parts[(row * vectors + vector) * codings.length + source] +=
          cell * model.weights[vector * width + 1 + term];
    };
    for (const { column, source, share, cells } of split(rows, matrix))
      for (let row = 0; row < cells.length; row++) add(row, source, column, share * cells[row]);
    coded?.codes.forEach((level, at) => {
      const count = codedSources.length;
      if (level >= 0) add(Math.floor(at / count), codedSources[at % count], terms.length + level, 1);
    });
    releaseMatrix(matrix);
    return parts;
  };
  return centredParts(model, vectors, partsOf, reference);
}

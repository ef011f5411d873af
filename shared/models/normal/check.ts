import { range } from 'd3-array';
import { checkStatistics, SIMULATED_TABLES } from '../../mcmc/check';
import { factorInPlace, rowTimes } from '../../numerics/algebra/triangular';
import { dot } from '../../numerics/algebra/vectors';
import { drawIndex, type Random } from '../../numerics/random/random';
import type { FitContext } from '../model';
import type { DensityCheck, PredictiveCheck } from '../parts';
import type { NormalFit } from './chain';
import { statisticNames, statisticsOf } from './check-statistics';
import { densityGrid, fittedSd, sampleValues, type Normals } from './normals';
import { Scorer } from './scorer';
import type { Space } from './space';
import { countStates, createState, stateAt, type State } from './state';

/** The check looks at the features that separate best, which are those that the classification rests on. */
const CHECKED_FEATURES = 3;
const DRAWN_TABLES = 20;
const RIDGE = 1e-14;

/** The distribution of a few standardised features alone, which is normal too. */
function marginalOf(state: State, { root }: Space, features: number[]): State {
  const { groups, size } = state;
  const marginal = createState({ groups, size: features.length });
  marginal.weights.set(state.weights);
  const loadings = features.map((feature, i) => {
    const loading = new Float64Array(size);
    for (let k = 0; k < groups; k++)
      marginal.means[k * features.length + i] = rowTimes(root, size, feature, state.means, k * size);
    for (let a = 0; a <= feature; a++) {
      for (let b = 0; b <= a; b++) loading[b] += root[feature * size + a] * state.root[a * size + b];
    }
    return loading;
  });
  loadings.forEach((loading, i) => {
    for (let j = 0; j <= i; j++) marginal.root[i * features.length + j] = dot(loading, loadings[j]);
  });
  factorInPlace(marginal.root, features.length, RIDGE);
  return marginal;
}

/** Row after row; of the given groups, or else of groups drawn by their weights. */
function simulate(state: State, rows: number, groupOf: Int32Array | null, random: Random): Float64Array {
  const { size, means, root, weights } = state;
  const values = new Float64Array(rows * size);
  const noise = new Float64Array(size);
  for (let row = 0; row < rows; row++) {
    const group = groupOf ? groupOf[row] : drawIndex(weights, 0, weights.length, random.uniform());
    for (let j = 0; j < size; j++) {
      noise[j] = random.normal();
      values[row * size + j] = means[group * size + j] + rowTimes(root, size, j, noise, 0);
    }
  }
  return values;
}

function kernelDensity(values: Float64Array, grid: number[], bandwidth: number): number[] {
  return grid.map((at) => {
    let sum = 0;
    for (let row = 0; row < values.length; row++) {
      const z = (values[row] - at) / bandwidth;
      if (Math.abs(z) < 4) sum += Math.exp(-0.5 * z * z);
    }
    return sum / (values.length * bandwidth * Math.sqrt(2 * Math.PI));
  });
}

function densityCheck(
  part: Normals,
  feature: number,
  data: Float64Array,
  simulated: Float64Array[],
): DensityCheck {
  const at = densityGrid(part, feature);
  // The normal reference rule, on the spread within a group so as to keep the groups apart.
  const bandwidth = 1.06 * fittedSd(part, feature) * data.length ** -0.2;
  return {
    feature: part.features[feature],
    at,
    observed: kernelDensity(data, at, bandwidth),
    simulated: simulated.map((values) => kernelDensity(values, at, bandwidth)),
  };
}

/** A simulated table has the rows of the part's sample, and for the hierarchical model their classes. */
export function predictiveCheck(
  { space, states }: NormalFit,
  fitted: State,
  part: Normals,
  { random, poll }: FitContext,
): PredictiveCheck {
  const features = part.bestFeatures.slice(0, CHECKED_FEATURES);
  const size = features.length;
  const rows = part.sample.labels.length;
  const classOf = part.holdings ? null : part.sample.labels;
  const scorer = Scorer.of(marginalOf(fitted, space, features));
  const summarise = (table: Float64Array): { columns: Float64Array[]; statistics: number[] } => {
    // A hidden component is guessed by one rule for the data and the simulations alike.
    const groupOf = classOf ?? new Int32Array(rows).map((_, row) => scorer.likeliest(table, row * size));
    const columns = features.map((feature, j) => {
      const column = new Float64Array(rows);
      const [center, scale] = [space.centers[feature], space.scales[feature]];
      for (let row = 0; row < rows; row++) column[row] = center + scale * table[row * size + j];
      return column;
    });
    return { columns, statistics: columns.flatMap((column) => statisticsOf(column, groupOf, states.groups)) };
  };

  const standardised = new Float64Array(rows * size);
  features.forEach((feature, j) =>
    sampleValues(part, feature).forEach((value, row) => {
      standardised[row * size + j] = (value - space.centers[feature]) / space.scales[feature];
    }),
  );
  const observed = summarise(standardised);
  const tables = range(SIMULATED_TABLES).map((table) => {
    poll();
    const state = stateAt(states, Math.floor((table * countStates(states)) / SIMULATED_TABLES));
    const { columns, statistics } = summarise(
      simulate(marginalOf(state, space, features), rows, classOf, random),
    );
    return { statistics, columns: table % (SIMULATED_TABLES / DRAWN_TABLES) === 0 ? columns : [] };
  });
  const statistics = features
    .flatMap((feature) => statisticNames(part.features[feature], classOf ? 'classes' : 'components'))
    .map((name, at) => ({
      name,
      observed: observed.statistics[at],
      simulated: tables.map((table) => table.statistics[at]),
    }))
    .filter((statistic) => Number.isFinite(statistic.observed));
  const densities = features.map((feature, j) => {
    poll();
    const drawn = tables.flatMap(({ columns }) => columns.slice(j, j + 1));
    return densityCheck(part, feature, observed.columns[j], drawn);
  });
  return { statistics: checkStatistics(statistics), calibration: null, densities };
}

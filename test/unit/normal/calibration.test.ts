import { crossProducts } from '@shared/wasm/passes/hessian';
import { matrixOf } from '@shared/wasm/matrix/row-source';
import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { hierarchicalChain } from '@shared/models/hierarchical/chain';
import { mixtureChain } from '@shared/models/mixture/chain';
import { createRelabel } from '@shared/models/mixture/relabel';
import { priorFor } from '@shared/models/normal/prior';
import { createState, thinStates } from '@shared/models/normal/state';
import { tallyClasses } from '@shared/models/normal/tally';
import { cholesky, inverseColumns } from '@shared/numerics/algebra/cholesky';
import { rowProduct, rowTimes } from '@shared/numerics/algebra/triangular';
import { dot } from '@shared/numerics/algebra/vectors';
import { CALIBRATED, calibrationP, RANKED_DRAWS } from '../mcmc/calibration';
import { contextFor, ignore } from '../support';

const REPLICATIONS = 300;
const GROUPS = 3;
/** The last class has no row. */
const LABELS = Int32Array.of(0, 0, 0, 0, 0, 0, 1, 1);
const WIDTH = 2.5;

/** The whitening is held fixed, at none. */
function setUp(priors, size) {
  const each = (value) => new Array(size).fill(value);
  const root = Float64Array.from(range(size * size), (at) => Number(at % (size + 1) === 0));
  const space = {
    columns: range(size),
    shares: null,
    names: each('x'),
    centers: each(0),
    scales: each(1),
    root,
  };
  return { space, prior: priorFor(space, GROUPS, { priors, priorWidth: WIDTH }) };
}

/** By definition, and so not as the sampler does it: the precision is a sum of outer products of normals. */
function drawRoot(size, freedom, random) {
  const factor = (entry) =>
    cholesky(
      Float64Array.from(range(size * size), (at) => entry(Math.floor(at / size), at % size)),
      new Float64Array(size),
      ignore,
    );
  const normals = range(size).map(() => Float64Array.from(range(freedom), () => random.normal()));
  const columns = inverseColumns(
    factor((i, j) => dot(normals[i], normals[j])),
    ignore,
  );
  return factor((i, j) => dot(columns[i], columns[j])).lower;
}

function drawPoints({ size, means, root }, groupOf, random) {
  const values = Array.from(groupOf, (group) => {
    const noise = Float64Array.from(range(size), () => random.normal());
    return range(size).map((j) => means[group * size + j] + rowTimes(root, size, j, noise, 0));
  });
  return { rows: groupOf.length, columns: size, read: (row) => values[row] };
}

function drawState(priors, size, random) {
  const state = createState({ groups: GROUPS, size });
  state.root.set(drawRoot(size, priors === 'fixed' ? 1 : size + 2, random));
  return state;
}

const covariances = ({ size, root }) =>
  range(size).flatMap((i) => range(i + 1).map((j) => rowProduct(root, size, i, j)));

function ranked(truth, states, quantities) {
  const draws = thinStates({ ...truth, values: states }, RANKED_DRAWS).map(quantities);
  return quantities(truth).map((value, at) => ({ truth: value, draws: draws.map((draw) => draw[at]) }));
}

function replicateHierarchical(priors, size, tamper = (random) => random) {
  const { space, prior } = setUp(priors, size);
  return (random, index) => {
    const truth = drawState(priors, size, random);
    const center = range(size).map(() => random.normal());
    const spread = Math.abs(WIDTH * random.normal());
    truth.means.forEach((_, at) => {
      const noise = random.normal();
      truth.means[at] = priors === 'fixed' ? at - 1 + 10 * noise : center[at % size] + spread * noise;
    });
    const points = drawPoints(truth, LABELS, random);
    const tally = tallyClasses(points, LABELS, GROUPS, ignore);
    const plan = { chain: 0, warmup: 50, draws: 8 * RANKED_DRAWS };
    const population = priors === 'fixed' ? [] : [...center, spread];
    const names = range(truth.means.length + covariances(truth).length + population.length).map(String);
    const context = contextFor([index]);
    const input = { plan, space, prior, names, keep: RANKED_DRAWS, tally };
    const { states, reported } = hierarchicalChain.run(input, { ...context, random: tamper(context.random) });
    return [
      ...ranked(truth, states, (state) => [...state.means, ...covariances(state)]),
      ...population.map((value, at) => {
        const from = (names.length - population.length + at) * plan.draws;
        return { truth: value, draws: reported.subarray(from, from + plan.draws) };
      }),
    ];
  };
}

function drawMixture(priors, size, random) {
  const truth = drawState(priors, size, random);
  const gaps = range(GROUPS).map(() => -Math.log(random.uniform()));
  truth.weights.set(gaps.map((gap) => gap / sum(gaps)));
  truth.means.forEach((_, at) => {
    do truth.means[at] = priors === 'fixed' ? at - 1 + 10 * random.normal() : WIDTH * random.normal();
    while (priors === 'fixed' && truth.means[at] < truth.means[at - 1]);
  });
  return truth;
}

/** None of these depends on the labels, but for the fixed prior's, which are in order. */
function mixtureQuantities(state) {
  const { size, means, weights } = state;
  const byFirst = range(GROUPS).sort((a, b) => means[a * size] - means[b * size]);
  return [
    ...byFirst.flatMap((k) => [...means.subarray(k * size, (k + 1) * size), weights[k]]),
    ...covariances(state),
  ];
}

/**
 * The chain starts from the true values, since one that has to find their mode would test the search. The modes
 * that it hops between are the posterior's no more than any others, which makes no difference to a valid jump.
 */
function replicateMixture(priors, size, tamper = (random) => random) {
  const { space, prior } = setUp(priors, size);
  return (random, index) => {
    const truth = drawMixture(priors, size, random);
    const groupOf = range(8).map(() => {
      const uniform = random.uniform();
      return Number(uniform > truth.weights[0]) + Number(uniform > 1 - truth.weights[2]);
    });
    const matrix = matrixOf(drawPoints(truth, groupOf, random), ignore);
    const pivot = drawMixture(priors, size, random);
    const rival = createState(
      pivot,
      pivot.all.map((value, at) => value * (at < GROUPS * size ? 0.9 : 1.3)),
    );
    createRelabel(pivot)(truth);
    const plan = { chain: 0, warmup: 200, draws: 20 * RANKED_DRAWS };
    const squares = crossProducts(matrix, ignore);
    const input = {
      plan,
      space,
      prior,
      names: [],
      keep: RANKED_DRAWS,
      matrix,
      squares,
      start: truth,
      pivot,
      rivals: [rival],
    };
    const context = contextFor([index]);
    const { states } = mixtureChain.run(input, { ...context, random: tamper(context.random) });
    return ranked(truth, states, mixtureQuantities);
  };
}

const SAMPLERS = [
  ['hierarchical', replicateHierarchical],
  ['mixture', replicateMixture],
];
const CASES = [
  ['fixed', 1],
  ['scaled', 1],
  ['scaled', 3],
];

for (const [model, replicate] of SAMPLERS) {
  test.each(CASES)(
    `the ${model} sampler is calibrated with %s priors on %i features`,
    async (priors, size) => {
      expect(await calibrationP(REPLICATIONS, replicate(priors, size))).toBeGreaterThan(CALIBRATED);
    },
  );

  test(`calibration fails when the ${model} sampler's covariance has two degrees of freedom too many`, async () => {
    const tamper = (random) => ({ ...random, gamma: (shape) => random.gamma(shape + 1) });
    expect(await calibrationP(REPLICATIONS, replicate('scaled', 3, tamper))).toBeLessThan(CALIBRATED);
  });
}

import { divideByLower } from '../../numerics/algebra/triangular';
import { addScaled, dot, norm } from '../../numerics/algebra/vectors';
import type { Random } from '../../numerics/random/random';
import type { Space } from '../normal/space';
import type { Points } from './points';

const PURSUIT_ROUNDS = 12;

/** Makes `direction` a unit vector at right angles to the `earlier` ones. */
function orthonormalise(direction: Float64Array, earlier: Float64Array[]): void {
  for (const other of earlier) addScaled(direction, -dot(direction, other), other);
  const length = norm(direction) || 1;
  for (let j = 0; j < direction.length; j++) direction[j] /= length;
}

function project({ rows, size, values }: Points, direction: Float64Array): Float64Array {
  const places = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let j = 0; j < size; j++) places[row] += direction[j] * values[row * size + j];
  }
  return places;
}

/** A step of FastICA (Hyvärinen, 1999): w ← Σ y g(w'y) − w Σ g'(w'y), with g(t) = t / √(1 + t²). */
function pursue(points: Points, direction: Float64Array): Float64Array {
  const { rows, size, values } = points;
  const places = project(points, direction);
  const next = new Float64Array(size);
  let slopes = 0;
  for (let row = 0; row < rows; row++) {
    const damping = 1 / Math.sqrt(1 + places[row] * places[row]);
    slopes += damping * damping * damping;
    for (let j = 0; j < size; j++) next[j] += places[row] * damping * values[row * size + j];
  }
  addScaled(next, -slopes, direction);
  return next;
}

/**
 * The whitened rows along `count` directions in which they are far from normal, as they are across groups.
 * The pursuit starts from random directions that lean towards those in which the features vary least.
 */
export function leastNormalView(
  whitened: Points,
  { root }: Space,
  count: number,
  random: Random,
  poll: () => void,
): Points {
  const directions: Float64Array[] = [];
  while (directions.length < count) {
    let direction: Float64Array = new Float64Array(whitened.size).map(() => random.normal());
    divideByLower(root, direction);
    orthonormalise(direction, directions);
    for (let round = 0; round < PURSUIT_ROUNDS; round++) {
      poll();
      direction = pursue(whitened, direction);
      orthonormalise(direction, directions);
    }
    directions.push(direction);
  }
  const places = directions.map((direction) => project(whitened, direction));
  const values = new Float64Array(whitened.rows * count).map(
    (_, at) => places[at % count][Math.floor(at / count)],
  );
  return { rows: whitened.rows, size: count, values };
}

export interface Quadrature {
  points: number[];
  weights: number[];
}

const NEWTON_STEPS = 8;
const known: Quadrature[] = [];

/** The Legendre polynomial of this degree and its slope, at x. */
function legendre(degree: number, x: number): [value: number, slope: number] {
  let [before, value] = [1, x];
  for (let n = 2; n <= degree; n++)
    [before, value] = [value, ((2 * n - 1) * x * value - (n - 1) * before) / n];
  return [value, (degree * (x * value - before)) / (x * x - 1)];
}

function solve(count: number): Quadrature {
  const roots = Array.from({ length: count }, (_, at) => {
    let x = Math.cos((Math.PI * (at + 0.75)) / (count + 0.5));
    for (let step = 0; step < NEWTON_STEPS; step++) {
      const [value, slope] = legendre(count, x);
      x -= value / slope;
    }
    return x;
  });
  return {
    points: roots.map((x) => (1 - x) / 2),
    weights: roots.map((x) => 1 / ((1 - x * x) * legendre(count, x)[1] ** 2)),
  };
}

/** Integrates from 0 to 1, and exactly for a polynomial of degree below twice `count`. */
export function gaussLegendre(count: number): Quadrature {
  return (known[count] ??= solve(count));
}

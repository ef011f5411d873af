/** Multiplies each class's probability by exp of its shift, and scales the row to sum to 1 again. In place. */
export function shiftProbabilities(probabilities: Float64Array, shifts: number[]): Float64Array {
  const factors = shifts.map(Math.exp);
  for (let first = 0; first < probabilities.length; first += factors.length) {
    let total = 0;
    for (let k = 0; k < factors.length; k++) total += probabilities[first + k] *= factors[k];
    for (let k = 0; k < factors.length; k++) probabilities[first + k] /= total;
  }
  return probabilities;
}

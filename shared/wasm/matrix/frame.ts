import { cellIndex, type DesignMatrix } from './design-matrix';

/**
 * Other coordinates for the columns of a matrix, in which a value reads (value - origin) / unit.
 *
 * Weights and gradients are laid out vector after vector, each an intercept and then a slope for each
 * column. The maps below may write over their input.
 */
export interface Frame {
  origin: Float64Array;
  unit: Float64Array;
}

const SAMPLED_ROWS = 101;

export function identityFrame(columns: number): Frame {
  return { origin: new Float64Array(columns), unit: new Float64Array(columns).fill(1) };
}

export function invertFrame({ origin, unit }: Frame): Frame {
  return { origin: origin.map((value, j) => -value / unit[j]), unit: unit.map((value) => 1 / value) };
}

/**
 * Centres and scales by medians. One wild value squeezes the rest of a standardised column together, and
 * sums of products then lose it to rounding; in this frame they do not.
 */
export function typicalFrame({ rows, columns, values }: DesignMatrix, poll: () => void): Frame {
  const frame = identityFrame(columns);
  const sample = new Float64Array(Math.min(rows, SAMPLED_ROWS));
  for (let column = 0; column < columns; column++) {
    poll();
    for (let i = 0; i < sample.length; i++) {
      sample[i] = values[cellIndex(columns, Math.floor((i * rows) / sample.length), column)];
    }
    const median = sample.sort()[sample.length >> 1];
    for (let i = 0; i < sample.length; i++) sample[i] = Math.abs(sample[i] - median);
    const zeros = sample.sort().lastIndexOf(0) + 1;
    frame.origin[column] = median;
    if (zeros < sample.length) frame.unit[column] = sample[(zeros + sample.length) >> 1];
  }
  return frame;
}

/** The weights on the matrix's own columns that give the same scores as `weights` do in the frame. */
export function weightsFromFrame(
  { origin, unit }: Frame,
  weights: Float64Array,
  into: Float64Array = new Float64Array(weights.length),
): Float64Array {
  for (let start = 0; start < weights.length; start += unit.length + 1) {
    let intercept = weights[start];
    for (let j = 0; j < unit.length; j++) {
      const slope = weights[start + 1 + j] / unit[j];
      into[start + 1 + j] = slope;
      intercept -= slope * origin[j];
    }
    into[start] = intercept;
  }
  return into;
}

/** A gradient with respect to the frame's weights: the transpose of `weightsFromFrame`. */
export function gradientInFrame(
  { origin, unit }: Frame,
  gradient: Float64Array,
  into: Float64Array = new Float64Array(gradient.length),
): Float64Array {
  for (let start = 0; start < gradient.length; start += unit.length + 1) {
    into[start] = gradient[start];
    for (let j = 0; j < unit.length; j++) {
      into[start + 1 + j] = (gradient[start + 1 + j] - origin[j] * gradient[start]) / unit[j];
    }
  }
  return into;
}

/** Division by a Cholesky factor in a kernel, for a factor that is used many times in a row. */

import type { Cholesky } from '../../numerics/algebra/cholesky';
import {
  claim,
  createMemory,
  forgetClaims,
  kernelsFor,
  type KernelMemory,
  type Kernels,
} from '../memory/kernel-memory';

interface Placed {
  factor: Cholesky;
  memory: KernelMemory;
  kernels: Kernels;
  lower: number;
  vector: Float64Array;
}

/** The factor that this thread used last. */
let placed: Placed | null = null;

function place(factor: Cholesky): Placed {
  const { size } = factor;
  const memory = placed ? forgetClaims(placed.memory) : createMemory();
  const [lower, vector] = [(size * (size + 1)) / 2, size].map((values) => claim(memory, 8 * values));
  const packed = new Float64Array(memory.buffer, lower);
  for (let i = 0; i < size; i++)
    packed.set(factor.lower.subarray(i * size, i * size + i + 1), (i * (i + 1)) / 2);
  return {
    factor,
    memory,
    kernels: kernelsFor(memory),
    lower,
    vector: new Float64Array(memory.buffer, vector, size),
  };
}

/** Replaces the leading values of b, as many as the factor L covers, by L⁻¹b or L'⁻¹b. */
export function divideByFactor(factor: Cholesky, side: 'lower' | 'transposed', b: Float64Array): void {
  if (placed?.factor !== factor) placed = place(factor);
  const { kernels, lower, vector } = placed;
  const { size } = factor;
  for (let i = 0; i < size; i++) vector[i] = b[i];
  if (side === 'lower') kernels.divideByLower(lower, size, vector.byteOffset);
  else kernels.divideByTransposed(lower, size, vector.byteOffset);
  for (let i = 0; i < size; i++) b[i] = vector[i];
}

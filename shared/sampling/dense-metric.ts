import type { Cholesky } from '../numerics/cholesky';
import type { Objective } from '../numerics/likelihood';

/**
 * A dense metric as a change of coordinates. With curvature L L', the whitened point z stands for
 * center + L'⁻¹z, so that a normal density of that curvature becomes a standard one.
 */
export class DenseMetric {
  constructor(
    private readonly center: Float64Array,
    public factor: Cholesky,
  ) {}

  whiten(point: Float64Array): Float64Array {
    const { size, lower } = this.factor;
    const whitened = new Float64Array(size);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) whitened[j] += lower[i * size + j] * (point[i] - this.center[i]);
    }
    return whitened;
  }

  restore(whitened: Float64Array, into: Float64Array): void {
    const { size, lower } = this.factor;
    into.set(whitened);
    for (let i = size - 1; i >= 0; i--) {
      const row = i * size;
      const value = into[i] / lower[row + i];
      for (let j = 0; j < i; j++) into[j] -= value * lower[row + j];
      into[i] = this.center[i] + value;
    }
  }

  /** `density` as a function of the whitened point, under whatever factor is then in place. */
  whitened(density: Objective): Objective {
    const point = new Float64Array(this.center.length);
    return (whitened, gradient) => {
      const { size, lower } = this.factor;
      this.restore(whitened, point);
      const value = density(point, gradient);
      for (let i = 0; i < size; i++) {
        const row = i * size;
        let rest = gradient[i];
        for (let j = 0; j < i; j++) rest -= lower[row + j] * gradient[j];
        gradient[i] = rest / lower[row + i];
      }
      return value;
    };
  }
}

import type { Cholesky } from '../numerics/algebra/cholesky';
import { addScaled } from '../numerics/algebra/vectors';
import type { Objective } from '../numerics/optimize/objective';
import { divideByFactor } from '../wasm/passes/triangular';

/**
 * A dense metric as a change of coordinates. With curvature L L', the whitened point z stands for
 * center + L'⁻¹z, so that a normal density of that curvature becomes a standard one.
 * Coordinates past those that the factor covers are only centred.
 */
export class DenseMetric {
  constructor(
    private readonly center: Float64Array,
    public factor: Cholesky,
  ) {}

  whiten(point: Float64Array): Float64Array {
    const { size, lower } = this.factor;
    const whitened = point.map((value, i) => (i < size ? 0 : value - this.center[i]));
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) whitened[j] += lower[i * size + j] * (point[i] - this.center[i]);
    }
    return whitened;
  }

  restore(whitened: Float64Array, into: Float64Array): void {
    into.set(whitened);
    divideByFactor(this.factor, 'transposed', into);
    addScaled(into, 1, this.center);
  }

  /** `density` as a function of the whitened point, under whatever factor is then in place. */
  whitened(density: Objective): Objective {
    const point = new Float64Array(this.center.length);
    return (whitened, gradient) => {
      this.restore(whitened, point);
      const value = density(point, gradient);
      divideByFactor(this.factor, 'lower', gradient);
      return value;
    };
  }
}

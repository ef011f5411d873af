import type { Cholesky } from '../numerics/algebra/cholesky';
import { divideByLower, divideByTransposed } from '../numerics/algebra/triangular';
import { addScaled } from '../numerics/algebra/vectors';
import type { Objective } from '../numerics/optimize/objective';

/**
 * A dense metric as a change of coordinates. With curvature L L', the whitened point z stands for
 * center + L'⁻¹z, so that a normal density of that curvature becomes a standard one.
 */
export class DenseMetric {
  constructor(
    private readonly center: Float64Array,
    public factor: Cholesky,
  ) {}

  /** The coordinates that the factor covers; any others are only centred. */
  private leading(vector: Float64Array): Float64Array {
    return vector.length === this.factor.size ? vector : vector.subarray(0, this.factor.size);
  }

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
    divideByTransposed(this.factor.lower, this.leading(into));
    addScaled(into, 1, this.center);
  }

  /** `density` as a function of the whitened point, under whatever factor is then in place. */
  whitened(density: Objective): Objective {
    const point = new Float64Array(this.center.length);
    return (whitened, gradient) => {
      this.restore(whitened, point);
      const value = density(point, gradient);
      divideByLower(this.factor.lower, this.leading(gradient));
      return value;
    };
  }
}

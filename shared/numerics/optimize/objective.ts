/** Returns the function's value at `point`, and writes its gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

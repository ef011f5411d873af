/** For each row of a square matrix of finite costs, its own column, at the least total (the Hungarian method). */
export function cheapestAssignment(costs: Float64Array, size: number): Int32Array {
  const FREE = -1;
  // Each new row enters by an extra column, from which a shortest path leads to a free one.
  const entry = size;
  const rowPrices = new Float64Array(size);
  const columnPrices = new Float64Array(size + 1);
  const rowOf = new Int32Array(size + 1).fill(FREE);
  const cameFrom = new Int32Array(size);
  const slack = new Float64Array(size);
  const reached = new Uint8Array(size + 1);
  for (let entering = 0; entering < size; entering++) {
    rowOf[entry] = entering;
    slack.fill(Infinity);
    reached.fill(0);
    let column = entry;
    while (rowOf[column] !== FREE) {
      reached[column] = 1;
      const row = rowOf[column];
      let nearest = FREE;
      for (let j = 0; j < size; j++) {
        if (reached[j]) continue;
        const reduced = costs[row * size + j] - rowPrices[row] - columnPrices[j];
        if (!(reduced >= slack[j])) [slack[j], cameFrom[j]] = [reduced, column];
        if (nearest === FREE || slack[j] < slack[nearest]) nearest = j;
      }
      const step = slack[nearest];
      for (let j = 0; j <= size; j++) {
        if (reached[j]) {
          rowPrices[rowOf[j]] += step;
          columnPrices[j] -= step;
        } else slack[j] -= step;
      }
      column = nearest;
    }
    for (; column !== entry; column = cameFrom[column]) rowOf[column] = rowOf[cameFrom[column]];
  }
  const columnOf = new Int32Array(size);
  for (let column = 0; column < size; column++) columnOf[rowOf[column]] = column;
  return columnOf;
}

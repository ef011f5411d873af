/**
 * With the gradients g and Hessians h of the rows' log-loss, a leaf's best value is −G / (H + λ), and it lowers the
 * loss by G² / 2(H + λ), where G and H are the sums over its rows (Chen and Guestrin, 2016).
 */

export type Regularization = {
  /** λ. */
  l2: number;
  /** The least H of a leaf. */
  leastWeight: number;
};

export interface Split {
  /** Twice the fall in the loss; 0 where there is no split. */
  gain: number;
  column: number;
  /** Of a number: the last bin on the left, and the side of its gaps. */
  lastLeft: number;
  gapsRight: boolean;
  /** Of a category: the bins on the right. */
  rightSet: Uint8Array | null;
  leftGradient: number;
  leftWeight: number;
}

/** The sums of a node, and where a column's bins start in its histogram, which holds G and H for each. */
export interface NodeSums {
  gradient: number;
  weight: number;
  histogram: Float64Array;
}

/** A histogram that comes from a subtraction has rounding in its empty bins. */
const EMPTY = 1e-9;
/** Up to so many levels, ordering them by the loss overfits too little to matter. */
const FEW_LEVELS = 4;
/** Beyond that, a level is ordered and scored as if it had this much more weight and no more gradient. */
const LEVEL_SMOOTHING = 10;

export function noSplit(): Split {
  return {
    gain: 0,
    column: -1,
    lastLeft: 0,
    gapsRight: false,
    rightSet: null,
    leftGradient: 0,
    leftWeight: 0,
  };
}

/** Improves on `best`, if a cut of this number can. Its bins start at `first` in the histogram. */
export function splitNumber(
  node: NodeSums,
  column: number,
  first: number,
  bins: number,
  { l2, leastWeight }: Regularization,
  best: Split,
): void {
  const { gradient, weight, histogram } = node;
  const before = (gradient * gradient) / (weight + l2);
  const hasGaps = histogram[first + 1] > EMPTY;
  for (let side = 0; side <= +hasGaps; side++) {
    let leftGradient = side === 0 ? histogram[first] : 0;
    let leftWeight = side === 0 ? histogram[first + 1] : 0;
    let bar = best.gain + before;
    for (let bin = 1; bin < bins; bin++) {
      const own = histogram[first + 2 * bin + 1];
      if (own <= EMPTY) continue;
      leftGradient += histogram[first + 2 * bin];
      leftWeight += own;
      if (leftWeight < leastWeight) continue;
      if (weight - leftWeight < leastWeight) break;
      const rightGradient = gradient - leftGradient;
      const left = leftWeight + l2;
      const right = weight - leftWeight + l2;
      // The comparison is multiplied out, since a division for every bin is slow.
      const scaled = leftGradient * leftGradient * right + rightGradient * rightGradient * left;
      if (scaled <= bar * left * right) continue;
      bar = scaled / (left * right);
      best.gain = bar - before;
      best.column = column;
      best.lastLeft = bin;
      best.gapsRight = hasGaps ? side === 1 : 2 * leftWeight < weight;
      best.rightSet = null;
      best.leftGradient = leftGradient;
      best.leftWeight = leftWeight;
    }
  }
}

/** As `splitNumber`, with the levels in the order of their own best values. A level without rows goes with most rows. */
export function splitCategory(
  node: NodeSums,
  column: number,
  first: number,
  bins: number,
  { l2, leastWeight }: Regularization,
  best: Split,
): void {
  const { gradient, weight, histogram } = node;
  const order: number[] = [];
  for (let bin = 0; bin < bins; bin++) if (histogram[first + 2 * bin + 1] > EMPTY) order.push(bin);
  const ridge = l2 + (order.length > FEW_LEVELS ? LEVEL_SMOOTHING : 0);
  if (order.length > 2) {
    const mean = gradient / weight;
    const key = (bin: number): number =>
      (histogram[first + 2 * bin] - mean * histogram[first + 2 * bin + 1]) /
      (histogram[first + 2 * bin + 1] + ridge);
    order.sort((a, b) => key(a) - key(b));
  }
  const before = (gradient * gradient) / (weight + ridge);
  let [leftGradient, leftWeight, found] = [0, 0, 0];
  for (let at = 0; at + 1 < order.length; at++) {
    leftGradient += histogram[first + 2 * order[at]];
    leftWeight += histogram[first + 2 * order[at] + 1];
    if (leftWeight < leastWeight || weight - leftWeight < leastWeight) continue;
    const gain =
      leftGradient ** 2 / (leftWeight + ridge) +
      (gradient - leftGradient) ** 2 / (weight - leftWeight + ridge) -
      before;
    if (gain <= best.gain) continue;
    found = at + 1;
    best.gain = gain;
    best.leftGradient = leftGradient;
    best.leftWeight = leftWeight;
  }
  if (found === 0) return;
  const mostGoRight = 2 * best.leftWeight < weight;
  const rightSet = new Uint8Array(Math.ceil(bins / 8)).fill(mostGoRight ? 255 : 0);
  for (const bin of mostGoRight ? order.slice(0, found) : order.slice(found))
    rightSet[bin >> 3] ^= 1 << (bin & 7);
  best.column = column;
  best.rightSet = rightSet;
}

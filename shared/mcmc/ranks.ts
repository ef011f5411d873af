import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';

/**
 * The positions of finite values in rising order. A radix sort on their bits, because sorting is most of the
 * diagnostics' time and this is several times quicker than comparing.
 */
function risingOrder(values: Float64Array): Int32Array {
  const count = values.length;
  const copy = new Float64Array(values);
  // Little-endian, as on every machine that Electron runs on. Flipped so, floats sort as unsigned integers.
  const words = new Int32Array(copy.buffer);
  for (let i = 0; i < 2 * count; i += 2) {
    const negative = words[i + 1] >> 31;
    words[i] ^= negative;
    words[i + 1] ^= negative | (1 << 31);
  }
  const bytes = new Uint8Array(copy.buffer);
  const starts = new Int32Array(257);
  let order = new Int32Array(count);
  let next = new Int32Array(count);
  for (let i = 0; i < count; i++) order[i] = i;
  for (let byte = 0; byte < 8; byte++) {
    starts.fill(0);
    for (let i = 0; i < count; i++) starts[bytes[8 * i + byte] + 1]++;
    for (let digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
    for (let i = 0; i < count; i++) next[starts[bytes[8 * order[i] + byte]]++] = order[i];
    [order, next] = [next, order];
  }
  return order;
}

export function sortedCopy(values: Float64Array): Float64Array {
  const order = risingOrder(values);
  const sorted = new Float64Array(values.length);
  for (let i = 0; i < order.length; i++) sorted[i] = values[order[i]];
  return sorted;
}

/** Each finite value's rank among them all, from 1; tied values share the mean of their ranks. */
export function ranks(values: Float64Array): Float64Array {
  const order = risingOrder(values);
  const result = new Float64Array(values.length);
  for (let from = 0, to = 0; from < order.length; from = to) {
    do to++;
    while (to < order.length && values[order[to]] === values[order[from]]);
    for (let i = from; i < to; i++) result[order[i]] = (from + to + 1) / 2;
  }
  return result;
}

/** Blom's normal score for each half rank; kept, since all of a fit's parameters have as many draws. */
let scoresByHalfRank = new Float64Array(0);

/** Replaces each value by the normal quantile of its rank. */
export function rankNormalize(values: Float64Array): Float64Array {
  const count = values.length;
  if (scoresByHalfRank.length !== 2 * count + 1) scoresByHalfRank = new Float64Array(2 * count + 1).fill(NaN);
  const scores = ranks(values);
  for (let i = 0; i < count; i++) {
    const half = 2 * scores[i];
    if (Number.isNaN(scoresByHalfRank[half])) {
      scoresByHalfRank[half] = normalQuantile((scores[i] - 3 / 8) / (count + 1 / 4), 0, 1);
    }
    scores[i] = scoresByHalfRank[half];
  }
  return scores;
}

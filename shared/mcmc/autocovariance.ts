import FFT from 'fft.js';
import { mean } from '../numerics/statistics/moments';

/** A chain that mixes well needs few lags, each one pass. Past this many, one transform gives them all. */
const DIRECT_LAGS = 64;

function laggedSum(centered: Float64Array, lag: number): number {
  let sum = 0;
  for (let i = lag; i < centered.length; i++) sum += centered[i] * centered[i - lag];
  return sum;
}

/** `laggedSum` at every lag, added over the chains, at the even places of the result. */
function allLaggedSums(centered: Float64Array[], poll: () => void): Float64Array {
  const size = 2 ** Math.ceil(Math.log2(2 * centered[0].length));
  const fft = new FFT(size);
  const padded = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  const power = new Float64Array(2 * size);
  for (const chain of centered) {
    poll();
    padded.set(chain);
    fft.realTransform(spectrum, padded);
    for (let i = 0; i <= size; i += 2) power[i] += spectrum[i] ** 2 + spectrum[i + 1] ** 2;
  }
  fft.completeSpectrum(power);
  fft.inverseTransform(spectrum, power);
  return spectrum;
}

/** The chains' mean autocovariance (over n, each about its own mean) as a function of the lag. */
export function autocovariance(chains: Float64Array[], poll: () => void): (lag: number) => number {
  const count = chains.length * chains[0].length;
  const centered = chains.map((chain) => {
    const center = mean(chain);
    const copy = new Float64Array(chain.length);
    for (let i = 0; i < copy.length; i++) copy[i] = chain[i] - center;
    return copy;
  });
  let all: Float64Array | undefined;
  return (lag) => {
    if (lag >= DIRECT_LAGS) return (all ??= allLaggedSums(centered, poll))[2 * lag] / count;
    poll();
    return centered.reduce((sum, chain) => sum + laggedSum(chain, lag), 0) / count;
  };
}

/** One chain's autocorrelation from lag 0 to `lastLag` at most; null where it is constant or not finite. */
export function autocorrelation(chain: Float64Array, lastLag: number): number[] | null {
  const at = autocovariance([chain], () => {});
  const spread = at(0);
  if (!(spread > 0 && spread < Infinity) || chain.every((value) => value === chain[0])) return null;
  return Array.from({ length: Math.min(lastLag + 1, chain.length) }, (_, lag) => at(lag) / spread);
}

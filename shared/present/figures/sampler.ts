import { range } from 'd3-array';
import { autocorrelation } from '../../mcmc/autocovariance';
import { byChain, chainName, parameterDraws } from '../../mcmc/chains';
import { ranks, sortedCopy } from '../../mcmc/ranks';
import type { ParameterSummary, Posterior } from '../../mcmc/types';
import { evenlySpread } from '../../numerics/arrays/positions';
import { bandwidth, kernelDensity } from '../../numerics/statistics/density';
import { quantileSorted } from '../../numerics/statistics/moments';
import { worstFirst } from '../posterior';
import type { Figure, Series } from './figure';

export interface SamplerFigures {
  parameter: string;
  /** Empty where the parameter's draws are not finite, or all equal. */
  figures: Figure[];
}

const TRACE_POINTS = 500;
/** Letters that fit along the short side of a chart. */
const LONGEST_UPRIGHT = 22;
const RANK_BINS = 20;
const LAST_LAG = 30;
const MOST_INTERVALS = 10;
/** Intervals share an axis only while their spreads are within this factor. */
const LIKE_SCALE = 12;

function chainSeries(
  chains: Float64Array[],
  curveOf: (chain: Float64Array) => Pick<Series, 'x' | 'y'>,
): Series[] {
  return chains.map((chain, series) => ({
    name: chainName(series),
    kind: 'line',
    ink: { series },
    ...curveOf(chain),
  }));
}

function traceFigure(name: string, chains: Float64Array[]): Figure {
  const kept = evenlySpread(chains[0].length, TRACE_POINTS);
  const series = chainSeries(chains, (chain) => ({
    x: kept.map((draw) => draw + 1),
    y: kept.map((draw) => chain[draw]),
  }));
  return {
    title: 'Trace',
    caption: 'Healthy chains overlap in one level, fuzzy band.',
    x: { title: 'Draw', min: 0, max: chains[0].length, whole: true },
    y: { title: name.length > LONGEST_UPRIGHT ? 'Value' : name },
    series: series.map((line) => ({ ...line, faint: true })),
  };
}

function rankFigure(values: Float64Array, chains: number): Figure {
  const series = chainSeries(byChain(ranks(values), chains), (own) => {
    const shares = new Array<number>(RANK_BINS).fill(0);
    for (const rank of own) shares[Math.floor(((rank - 1) / values.length) * RANK_BINS)] += 100 / own.length;
    const edges = range(RANK_BINS).flatMap((bin) => [bin, bin + 1]);
    return {
      x: edges.map((edge) => (edge * values.length) / RANK_BINS),
      y: shares.flatMap((share) => [share, share]),
    };
  });
  return {
    title: 'Ranks',
    caption: `Chains that agree each keep near ${100 / RANK_BINS}% all the way across.`,
    x: { title: 'Rank among all draws', min: 0, max: values.length, whole: true },
    y: { title: 'Share of the chain (%)', min: 0 },
    series,
  };
}

function densityFigure(name: string, sorted: Float64Array, chains: Float64Array[]): Figure {
  const width = bandwidth(sorted) * chains.length ** 0.2;
  const [low, high] = [quantileSorted(sorted, 0.002) - 2 * width, quantileSorted(sorted, 0.998) + 2 * width];
  return {
    title: 'Density',
    caption: 'The posterior as each chain sees it; they should coincide.',
    x: { title: name, min: low, max: high },
    y: { title: 'Density', min: 0 },
    series: high > low ? chainSeries(chains, (chain) => kernelDensity(chain, width, low, high)) : [],
    empty: 'Nearly all the draws are equal.',
  };
}

function autocorrelationFigure(chains: Float64Array[]): Figure {
  return {
    title: 'Autocorrelation',
    caption: 'The sooner it falls to zero, the more each draw is worth.',
    x: { title: 'Lag', min: 0, max: LAST_LAG, whole: true },
    y: { title: 'Autocorrelation', max: 1 },
    series: chainSeries(chains, (chain) => {
      const y = autocorrelation(chain, LAST_LAG) ?? [];
      return { x: range(y.length), y };
    }),
  };
}

/** The name without its first index: "mu[1]" and "mu[2]" are of one family. */
function familyOf(name: string): string {
  return name.includes('[') ? name.replace(/\[[^,\]]*/, '[') : '';
}

function intervalFigure({ parameters, draws }: Posterior, chosen: ParameterSummary): Figure {
  const isAlike = ({ name, sd }: ParameterSummary): boolean =>
    familyOf(name) === familyOf(chosen.name) &&
    Math.abs(Math.log((sd ?? 0) / (chosen.sd ?? 0))) < Math.log(LIKE_SCALE);
  const others = new Set(
    parameters.filter((other) => other !== chosen && isAlike(other)).slice(0, MOST_INTERVALS - 1),
  );

  const shown = range(parameters.length).filter(
    (index) => parameters[index] === chosen || others.has(parameters[index]),
  );
  const sorted = shown.map((index) => sortedCopy(parameterDraws(draws, index)));
  const at = (...shares: number[]): Pick<Series, 'x' | 'y'> => ({
    x: sorted.flatMap((values) => shares.map((share) => quantileSorted(values, share))),
    y: sorted.flatMap((_, position) => shares.map(() => position)),
  });
  return {
    title: 'Intervals',
    caption: 'The median and the central 95% of the draws, beside parameters of the same kind and scale.',
    x: { title: 'Value' },
    y: { title: 'Parameter', names: shown.map((index) => parameters[index].name) },
    series: [
      { name: 'Median', kind: 'points', ink: 'accent', unlisted: true, ...at(0.5) },
      { name: '95% interval', kind: 'ranges', ink: 'accent', unlisted: true, ...at(0.025, 0.975) },
    ],
  };
}

/** The charts of the named parameter or, given none that there is, of the one that was sampled worst. */
export function samplerFigures(posterior: Posterior, name: string | null): SamplerFigures {
  const chosen =
    posterior.parameters.find((parameter) => parameter.name === name) ?? worstFirst(posterior)[0];
  const values = parameterDraws(posterior.draws, posterior.parameters.indexOf(chosen));
  if (!chosen.sd || !values.every(Number.isFinite)) return { parameter: chosen.name, figures: [] };
  const chains = byChain(values, posterior.draws.chains);
  return {
    parameter: chosen.name,
    figures: [
      traceFigure(chosen.name, chains),
      intervalFigure(posterior, chosen),
      rankFigure(values, chains.length),
      densityFigure(chosen.name, sortedCopy(values), chains),
      autocorrelationFigure(chains),
    ],
  };
}

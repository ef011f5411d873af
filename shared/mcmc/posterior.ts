import { formatCount, formatFixed, plural, quote, quoteList } from '../core/format';
import type { Remedy, Warning } from '../core/problem';
import { parameterDraws } from './chains';
import { drawFault, summarizeParameter, type DrawFault } from './diagnostics';
import { mostDraws, SAMPLER_SETTINGS, type SamplerSettings } from './settings';
import type { Draws, ParameterSummary, Posterior } from './types';

export const RHAT_LIMIT = 1.01;
export const ESS_A_CHAIN = 100;
/** Chains that need more than this many times their draws are unlikely to be cured by length alone. */
const MOST_LENGTHENING = 20;

export interface PosteriorOptions {
  settings: SamplerSettings;

  /** Of a Hamiltonian sampler, after the warm-up. */
  divergences?: { count: number; remedy?: Remedy };
  poll: () => void;
}

interface Diagnosed {
  name: string;
  rhat: number;
  /** The smaller of bulk and tail. */
  ess: number;
}

const FAULT_REASONS: Record<DrawFault, string> = {
  'not-finite': 'some draws are not finite numbers',
  constant: 'the draws are all equal',
  stuck: 'a chain is stuck on one value',
  'too-few': 'there are too few draws',
};

const ONE_CHAIN: Warning = {
  code: 'one-chain',
  message:
    'With one chain, R-hat only compares its two halves, and cannot show whether another start would end somewhere else.',
  remedy: {
    label: `Run ${SAMPLER_SETTINGS.chains.default} chains`,
    settings: { chains: SAMPLER_SETTINGS.chains.default },
  },
};

function diagnosed({ name, rhat, essBulk, essTail }: ParameterSummary): Diagnosed | null {
  if (rhat === null || essBulk === null || essTail === null) return null;
  return { name, rhat, ess: Math.min(essBulk, essTail) };
}

/** Offers `factor` times the draws, rounded up, as far as the limits allow. */
function sampleLonger({ names, chains, length }: Draws, warmup: number, factor: number): Remedy | undefined {
  const wanted = length * Math.min(Math.max(2, factor), MOST_LENGTHENING);
  const usual = SAMPLER_SETTINGS.draws.default;
  const draws = Math.min(usual * Math.ceil(wanted / usual), mostDraws(chains, names.length));
  if (draws <= length) return undefined;
  const settings = { draws, warmup: Math.max(warmup, SAMPLER_SETTINGS.warmup.default) };
  return { label: 'Sample longer', settings };
}

function undiagnosedWarning(draws: Draws, failed: number[], { warmup }: SamplerSettings): Warning {
  // Draws with no other fault lack a diagnostic only where most of them are tied.
  const faults = new Set(failed.map((p) => drawFault(parameterDraws(draws, p), draws.chains) ?? 'stuck'));
  const all = failed.length === draws.names.length && failed.length > 1;
  const subject = all
    ? 'any parameter'
    : quoteList(
        failed.map((p) => draws.names[p]),
        3,
      );
  const reasons = [...faults].map((fault) => FAULT_REASONS[fault]).join(', or ');
  return {
    code: 'no-diagnostics',
    message: `R-hat and the effective sample size cannot be computed for ${subject}, because ${reasons}. Do not rely on this fit.`,
    remedy: faults.has('not-finite') ? undefined : sampleLonger(draws, warmup, 2),
  };
}

function convergenceWarning(draws: Draws, all: Diagnosed[], { warmup }: SamplerSettings): Warning | null {
  const needed = ESS_A_CHAIN * draws.chains;
  const failing = all.filter(({ rhat, ess }) => rhat > RHAT_LIMIT || ess < needed);
  if (failing.length === 0) return null;
  const highest = failing.reduce((a, b) => (b.rhat > a.rhat ? b : a));
  const fewest = failing.reduce((a, b) => (b.ess < a.ess ? b : a));
  const findings = [
    highest.rhat > RHAT_LIMIT &&
      `R-hat reaches ${formatFixed(Math.ceil(1000 * highest.rhat) / 1000)} for ${quote(highest.name)} (it should be at most ${RHAT_LIMIT})`,
    fewest.ess < needed &&
      `${quote(fewest.name)} has only ${plural(Math.floor(fewest.ess), 'effective draw')} (it should have ${formatCount(needed)})`,
  ].filter(Boolean);
  // Both R-hat less 1 and 1 / ESS fall in proportion to the draws; twice that leaves room for chance.
  const factor = 2 * Math.max((highest.rhat - 1) / (RHAT_LIMIT - 1), needed / fewest.ess);
  return {
    code: 'not-converged',
    message: `The sampler has not converged for ${formatCount(failing.length)} of ${plural(draws.names.length, 'parameter')}: ${findings.join(', and ')}.`,
    remedy: sampleLonger(draws, warmup, factor),
  };
}

function divergenceWarning({ chains, length }: Draws, count: number, remedy?: Remedy): Warning {
  return {
    code: 'divergences',
    message: `${formatCount(count)} of ${plural(chains * length, 'draw')} ended in a divergence, so the sampler may have missed a sharply curved part of the posterior.`,
    remedy,
  };
}

/** Summarises and diagnoses draws that are in the file's own units. */
export function describePosterior(
  draws: Draws,
  { settings, divergences, poll }: PosteriorOptions,
): { posterior: Posterior; warnings: Warning[] } {
  const parameters = draws.names.map((name, p) => {
    poll();
    return summarizeParameter(name, parameterDraws(draws, p), draws.chains, poll);
  });
  const diagnoses = parameters.map(diagnosed);
  const known = diagnoses.filter((one) => one !== null);
  const unknown = [...diagnoses.keys()].filter((p) => diagnoses[p] === null);
  const failures = [
    unknown.length > 0 ? undiagnosedWarning(draws, unknown, settings) : null,
    convergenceWarning(draws, known, settings),
    divergences?.count ? divergenceWarning(draws, divergences.count, divergences.remedy) : null,
  ].filter((warning) => warning !== null);
  const failure = failures.at(0)?.message ?? null;
  return {
    posterior: { draws, parameters, countsDivergences: divergences !== undefined, failure },
    warnings: draws.chains === 1 ? [...failures, ONE_CHAIN] : failures,
  };
}

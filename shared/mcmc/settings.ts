import { formatCount, plural } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import type { NumberSetting } from '../core/work/settings';

export type SamplerSettings = { chains: number; warmup: number; draws: number };

export const SAMPLER_SETTINGS = {
  chains: {
    type: 'number',
    label: 'Chains',
    help: 'Independent runs from different starts; their agreement is the evidence that the sampler works.',
    default: 4,
    min: 1,
    max: 16,
    whole: true,
    rare: true,
  },
  warmup: {
    type: 'number',
    label: 'Warm-up',
    help: 'Iterations that each chain spends settling in, which are thrown away.',
    default: 1000,
    min: 0,
    max: 100_000,
    whole: true,
    rare: true,
  },
  draws: {
    type: 'number',
    label: 'Draws',
    help: 'Draws that each chain keeps; more of them give a more exact result, and take longer.',
    default: 1000,
    min: 10,
    max: 100_000,
    whole: true,
  },
} satisfies Record<keyof SamplerSettings, NumberSetting>;

/** A mean probability's Monte Carlo error is then about a twentieth of its posterior spread. */
const FOLD_RUN: SamplerSettings = { chains: 2, warmup: 150, draws: 250 };
/** The draws are held as sampled, and again in the file's units. */
const BYTES_A_VALUE = 2 * Float64Array.BYTES_PER_ELEMENT;

/** The run that a fit makes: a fold needs only mean probabilities, and so draws fewer. */
export function runFor(
  { chains, warmup, draws }: SamplerSettings,
  final: boolean,
  fold = FOLD_RUN,
): SamplerSettings {
  if (final) return { chains, warmup, draws };
  return {
    chains: Math.min(chains, fold.chains),
    warmup: Math.min(warmup, fold.warmup),
    draws: Math.min(draws, fold.draws),
  };
}

export function iterationsOf({ chains, warmup, draws }: SamplerSettings): number {
  return chains * (warmup + draws);
}

/** The most draws a chain that the setting and the memory limit allow. */
export function mostDraws(chains: number, parameters: number): number {
  const fitting = Math.floor(LIMITS.fitBytes / (BYTES_A_VALUE * chains * parameters));
  return Math.min(fitting, SAMPLER_SETTINGS.draws.max);
}

/** Refuses a run whose draws would pass the memory limit. */
export function checkDrawsFit({ chains, draws }: SamplerSettings, parameters: number): void {
  const bytes = BYTES_A_VALUE * chains * draws * parameters;
  if (bytes <= LIMITS.fitBytes) return;
  const [needed, allowed] = [bytes, LIMITS.fitBytes].map((count) => formatCount(Math.ceil(count / 1e6)));
  const reason = `${plural(chains * draws, 'draw')} of ${plural(parameters, 'parameter')} would need ${needed} MB, and the limit is ${allowed} MB.`;
  const most = mostDraws(chains, parameters);
  if (most < SAMPLER_SETTINGS.draws.min) {
    throw new Problem('too-large', `${reason} Choose fewer features or classes.`);
  }
  const fewer = most - (most % 10 ** Math.floor(Math.log10(most)));
  throw new Problem('too-large', `${reason} Keep fewer draws, or choose fewer features.`, {
    label: `Keep ${formatCount(fewer)} draws a chain`,
    settings: { draws: fewer },
  });
}

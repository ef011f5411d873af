import { SIMULATED_TABLES } from '../../mcmc/check';
import { CRITERIA_ROWS } from '../../mcmc/criteria';
import { drawsToPredict, likelyScoreVariance } from '../../mcmc/prediction-draws';
import { checkDrawsFit, iterationsOf, runFor, type SamplerSettings } from '../../mcmc/settings';
import { COMPILING_SECONDS, UNVECTORISED } from '../cost';
import type { Cost } from '../model';
import { statesKept } from './chain';
import { SAMPLE_ROWS } from './part';
import { countReported } from './reported';
import type { Shape } from './state';

/** Work is counted in multiplications, with an exponential or a random number as about twenty. */
const SECONDS_A_UNIT = 1.5e-9;
const DIAGNOSING_A_DRAW = 800;
const CRITERIA_A_DRAW = 50;
/** Of one row in the predictive check's simulated tables. */
const CHECKING_A_ROW = 100;

export interface ModelWork {
  /** Before the chains. */
  search: number;
  /** Of a sweep, for its pass over the rows. */
  rowPass: number;
  /** For each draw that the final fit keeps. */
  sweeps: number;
  /** Of one row's prediction under one draw, in a kernel's multiplications. */
  predicting: number;
}

export function normalCost(rows: number, shape: Shape, settings: SamplerSettings, work: ModelWork): Cost {
  const { groups, size } = shape;
  const parameters = countReported(shape) + groups + size;
  checkDrawsFit(settings, parameters);
  const sweep =
    work.rowPass + 1500 + 20 * size ** 2 + size ** 3 + groups * (200 + 3 * size ** 2 + size ** 3 / 5);
  const predicted = drawsToPredict(likelyScoreVariance(rows, groups, size + 1), work.predicting);
  const fitting = (final: boolean): number => {
    const draws = Math.min(statesKept(shape, final), predicted);
    const overRows = rows * (200 + 3 * size ** 2 + (draws * work.predicting) / UNVECTORISED);
    const more = final ? (work.sweeps - 1) * settings.chains * settings.draws : 0;
    return work.search + overRows + (iterationsOf(runFor(settings, final)) + more) * sweep;
  };
  const criteria =
    Math.min(rows, CRITERIA_ROWS) * (CRITERIA_A_DRAW + (groups + size) * (3 + size / UNVECTORISED));
  const describing =
    DIAGNOSING_A_DRAW * parameters * settings.chains * settings.draws +
    statesKept(shape, true) * criteria +
    SIMULATED_TABLES * Math.min(rows, SAMPLE_ROWS) * CHECKING_A_ROW;
  return {
    seconds: COMPILING_SECONDS + SECONDS_A_UNIT * (fitting(true) + describing),
    foldSeconds: SECONDS_A_UNIT * fitting(false),
  };
}

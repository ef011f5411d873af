import { CRITERIA_ROWS } from '../../sampling/criteria';
import { checkedDrawBytes, iterationsOf, runFor, type SamplerSettings } from '../../sampling/settings';
import type { Cost } from '../model';
import { statesKept } from './chain';
import { drawsForRows } from './prediction';
import { countReported } from './reported';
import { type Shape, stateLength } from './state';

/** Work is counted in multiplications, with an exponential or a random number as about twenty. */
const SECONDS_A_UNIT = 1.5e-9;
const DIAGNOSING_A_DRAW = 800;
const CRITERIA_A_DRAW = 150;

export interface ModelWork {
  /** Before the chains. */
  search: number;
  /** Of a sweep, for its pass over the rows. */
  rowPass: number;
  /** Of one row's prediction under one draw. */
  predicting: number;
}

export function normalCost(rows: number, shape: Shape, settings: SamplerSettings, work: ModelWork): Cost {
  const { groups, size } = shape;
  const parameters = countReported(shape) + groups + size;
  const drawBytes = checkedDrawBytes(settings, parameters);
  const sweep =
    work.rowPass + 1500 + 20 * size ** 2 + size ** 3 + groups * (200 + 3 * size ** 2 + size ** 3 / 5);
  const fitting = (final: boolean): number => {
    const draws = Math.min(statesKept(shape, final), drawsForRows(rows, work.predicting));
    const overRows = rows * (200 + 3 * size ** 2 + draws * work.predicting);
    return work.search + overRows + iterationsOf(runFor(settings, final)) * sweep;
  };
  const criteria = Math.min(rows, CRITERIA_ROWS) * (CRITERIA_A_DRAW + size ** 2 + groups * size);
  const describing =
    DIAGNOSING_A_DRAW * parameters * settings.chains * settings.draws + statesKept(shape, true) * criteria;
  const values = rows * (size + groups + 1) + 3 * statesKept(shape, true) * stateLength(shape);
  return {
    seconds: SECONDS_A_UNIT * (fitting(true) + describing),
    foldSeconds: SECONDS_A_UNIT * fitting(false),
    bytes: drawBytes + Float64Array.BYTES_PER_ELEMENT * values,
  };
}

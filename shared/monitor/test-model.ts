import type { Warning } from '../core/problem';
import type { Recalibration } from '../core/work/recalibration';
import type { Decision } from '../metrics/decision';
import { evaluate, type Evaluation } from '../metrics/metrics';
import { rankScores, type Ranking } from '../metrics/ranking';
import type { Scored } from '../metrics/scored';
import type { Result } from '../validation/result';
import { judgeHolding, type Holding } from './holding';
import { scoreRows, type LabelledRows } from './labelled-rows';
import { isMostlyShared } from './overlap';
import { hasSeen, learnShifts, shiftScored } from './recalibration';

interface ModelToTest extends Pick<Result, 'fit' | 'scored' | 'basis'> {
  rule: Decision;
  recalibration?: Recalibration;
}

export interface TestedModel {
  scored: Scored;
  ranking: Ranking;
  evaluation: Evaluation;
  holding: Holding;
  /** Why the comparison says nothing: the model has seen the rows, or it has only training scores to compare with. */
  obstacle: 'recalibrated' | 'trained' | 'no-promise' | null;
  /** Where only the level is off, the shifts that would set it right. */
  shifts: number[] | null;
  warnings: Warning[];
}

/** Scores the final fit on new rows, at the cut-off that it already has. */
export function testModel(model: ModelToTest, labelled: LabelledRows, poll: () => void): TestedModel {
  const { fit, rule, recalibration } = model;
  const { scored, warnings } = scoreRows(fit, labelled, poll);
  const ranking = rankScores(scored, poll);
  // A recalibrated model should do on later rows as it did on the table before its shifts.
  const promised = fit.shifts
    ? shiftScored(
        model.scored,
        fit.shifts.map((shift) => -shift),
      )
    : model.scored;
  // Its cut-off is for the shifted probabilities, so no held-out recall stands for it.
  const holding = judgeHolding(promised, scored, fit.shifts ? null : rule, poll);
  let obstacle: TestedModel['obstacle'] = model.basis === 'training' ? 'no-promise' : null;
  if (isMostlyShared(labelled.overlap)) obstacle = 'trained';
  if (recalibration && hasSeen(recalibration, labelled)) obstacle = 'recalibrated';
  const further = holding.verdict === 'level' && obstacle === null ? learnShifts(scored, poll) : null;
  return {
    scored,
    ranking,
    evaluation: evaluate(scored, ranking, rule),
    holding,
    obstacle,
    shifts: further?.map((shift, k) => shift + (fit.shifts?.[k] ?? 0)) ?? null,
    warnings: [...labelled.warnings, ...warnings],
  };
}

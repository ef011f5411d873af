import { sort } from 'd3-array';
import type { Curve } from '../core/curve';
import type { Warning } from '../core/problem';
import type { Settings } from '../core/work/settings';
import { INTERCEPT, type Coefficients } from '../models/parts';
import { termsOf } from '../preprocess/design/encoding';
import type { Result } from '../validation/result';
import { viewCheck, type CheckView } from './check';
import { coefficientsCaption, type CaptionedCoefficients } from './coefficients';
import { curveFigures } from './figures/curves';
import type { Figure } from './figures/figure';
import { learningCurve, weightPaths } from './figures/history';
import { tuningFigure } from './figures/tuning';
import { viewFills, type FillsView } from './fills';
import { glossaryOf } from './glossary';
import { viewCriteria, viewPosterior, type CriteriaView, type PosteriorView } from './posterior';
import { positiveName } from './task-summary';

export interface CoefficientsView extends CaptionedCoefficients {
  /** How many there are; `rows` holds the intercepts and the strongest where that is too many to list. */
  total: number;
}

/** A result, cut down to what a screen or a page can show. */
export interface ResultView {
  classes: string[];
  positive: string | null;
  basis: Result['basis'];
  warnings: Warning[];
  seconds: number;
  logLikelihood?: number;
  aic?: number;
  learning?: { curve: Figure; weights: Figure | null };
  curves: Figure[];
  coefficients?: CoefficientsView;
  fills?: FillsView;
  posterior?: PosteriorView;
  criteria?: CriteriaView;
  tuning?: { chosen: Settings; figure: Figure };
  check?: CheckView;
  /** The name of the tab that shows the fitted normal densities. */
  normals?: 'Components' | 'Densities';
}

/** The learning curves of the same model at other values of one setting. */
export interface Overlay {
  ownName: string;
  others: (Curve & { name: string })[];
}

export const MOST_COEFFICIENTS = { onScreen: 700, inReport: 45 };

function viewCoefficients(coefficients: Coefficients, { fit }: Result, most: number): CoefficientsView {
  const scales = new Map(termsOf(fit.preprocessing).map((term) => [term.name, term.scale]));
  const slopes = coefficients.rows.filter(({ term }) => term !== INTERCEPT);
  const strongestFirst = sort(slopes, ({ term, estimate }) => -Math.abs(estimate * (scales.get(term) ?? 1)));
  const strongest = new Set(strongestFirst.slice(0, most));
  const rows = coefficients.rows.filter((row) => row.term === INTERCEPT || strongest.has(row));
  const { against, finite } = coefficients;
  return {
    rows,
    against,
    finite,
    caption: coefficientsCaption(coefficients),
    total: coefficients.rows.length,
  };
}

export function viewResult(result: Result, overlay: Overlay, mostCoefficients: number): ResultView {
  const { history, coefficients, logLikelihood, aic, posterior, criteria, check, normals, tuning } =
    result.parts;
  return {
    classes: result.scored.classes,
    positive: positiveName(result.scored),
    basis: result.basis,
    warnings: result.warnings,
    seconds: result.seconds,
    logLikelihood,
    aic,
    learning: history && {
      curve: learningCurve(history, overlay),
      weights: history.names.length > 0 ? weightPaths(history) : null,
    },
    curves: curveFigures(result.scored, result.ranking),
    coefficients: coefficients && viewCoefficients(coefficients, result, mostCoefficients),
    fills: viewFills(result.fit.preprocessing),
    posterior: posterior && viewPosterior(posterior, glossaryOf(result.parts)),
    criteria: criteria && viewCriteria(criteria),
    check: check && viewCheck(check, normals),
    tuning: tuning && { chosen: tuning.chosen, figure: tuningFigure(tuning) },
    normals: normals && (normals.holdings ? 'Components' : 'Densities'),
  };
}

import { sort } from 'd3-array';
import type { Curve } from '../core/curve';
import type { Warning } from '../core/problem';
import type { Settings } from '../core/work/settings';
import { INTERCEPT, type Coefficients } from '../models/parts';
import { termsOf } from '../preprocess/design/encoding';
import type { Result } from '../validation/result';
import { selectionOf } from '../validation/selection';
import { weightsGrid } from './blend-weights';
import { viewCheck, type CheckView } from './check';
import { coefficientsCaption, type CaptionedCoefficients } from './coefficients';
import { curveFigures } from './figures/curves';
import { viewEffects, type EffectsView } from './figures/effects';
import type { Figure } from './figures/figure';
import { learningCurve, weightPaths } from './figures/history';
import { tuningFigure } from './figures/tuning';
import { viewFills, type FillsView } from './fills';
import { glossaryOf } from './glossary';
import type { CaptionedGrid, Grid } from './grid';
import { viewCriteria, viewPosterior, type CriteriaView, type PosteriorView } from './posterior';
import { selectionGrid } from './selection';
import { positiveName } from './task-summary';
import { viewTree, type TreeView } from './tree-view';

interface CoefficientsView extends CaptionedCoefficients {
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
  learning?: { curve: Figure; weights: Figure | null; stepSize?: number };
  curves: Figure[];
  coefficients?: CoefficientsView;
  /** Of a model that drops features. */
  selection?: CaptionedGrid;
  fills?: FillsView;
  posterior?: PosteriorView;
  criteria?: CriteriaView;
  tuning?: { chosen: Settings; ruled?: string[]; figure: Figure };
  check?: CheckView;
  tree?: TreeView;
  effects?: EffectsView;
  /** Of a blend. */
  weights?: Grid;
  /** The name of the tab that shows the fitted normal densities. */
  normals?: 'Components' | 'Densities';
}

/** The learning curves of the same model at other values of one setting. */
export interface Overlay {
  ownName: string;
  others: (Curve & { name: string })[];
}

type Room = Record<'coefficients' | 'rules' | 'effects', number>;

/** How much of each long part is shown. */
export const ON_SCREEN: Room = { coefficients: 700, rules: 100, effects: 24 };

function viewCoefficients(coefficients: Coefficients, { fit }: Result, most: number): CoefficientsView {
  const scales = new Map(termsOf(fit.preprocessing).map((term) => [term.name, term.scale]));
  const slopes = coefficients.rows.filter(({ term }) => term !== INTERCEPT);
  const strongestFirst = sort(slopes, ({ term, estimate }) => -Math.abs(estimate * (scales.get(term) ?? 1)));
  const strongest = new Set(strongestFirst.slice(0, most));
  const rows = coefficients.rows.filter((row) => row.term === INTERCEPT || strongest.has(row));
  const { against, ordered, finite } = coefficients;
  return {
    rows,
    against,
    ordered,
    finite,
    caption: coefficientsCaption(coefficients),
    total: coefficients.rows.length,
  };
}

export function viewResult(result: Result, overlay: Overlay, room: Room): ResultView {
  const { history, coefficients, logLikelihood, aic, posterior, criteria, check, normals, tuning } =
    result.parts;
  const { tree, curves, weights } = result.parts;
  const { classes } = result.scored;
  const selection = selectionOf(result);
  const positive = positiveName(result.scored);
  return {
    classes,
    positive,
    basis: result.basis,
    warnings: result.warnings,
    seconds: result.seconds,
    logLikelihood,
    aic,
    learning: history && {
      curve: learningCurve(history, overlay),
      weights: history.names.length > 0 ? weightPaths(history) : null,
      stepSize: history.stepSize,
    },
    curves: curveFigures(result.scored, result.ranking),
    coefficients: coefficients && viewCoefficients(coefficients, result, room.coefficients),
    selection: selection && selectionGrid(selection, room.coefficients),
    fills: viewFills(result.fit.preprocessing),
    posterior: posterior && viewPosterior(posterior, glossaryOf(result.parts)),
    criteria: criteria && viewCriteria(criteria),
    check: check && viewCheck(check, normals),
    tree: tree && viewTree(tree, classes, positive, room.rules),
    effects: curves && viewEffects(curves, room.effects),
    weights: weights && weightsGrid(weights),
    tuning: tuning && { chosen: tuning.chosen, ruled: tuning.ruled, figure: tuningFigure(tuning) },
    normals: normals && (normals.holdings ? 'Components' : 'Densities'),
  };
}

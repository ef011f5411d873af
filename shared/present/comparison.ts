import { group } from 'd3-array';
import type { Comparison, ScoredModel } from '../compare/compare';
import { complexityOf, extraComplexity } from '../compare/complexity';
import { quote } from '../core/format';
import type { Warning } from '../core/problem';
import type { CutoffRule, DecisionRule } from '../core/work/task';
import type { Model } from '../core/work/work';
import type { Criteria } from '../mcmc/types';
import { evaluate, type Evaluation } from '../metrics/metrics';
import { foundInTopFifth } from '../metrics/top-fifth';
import type { AnyModelKind } from '../models/model';
import { MODELS } from '../models/registry';
import { isEarlierVersion } from '../pipeline/pipeline';
import type { Result } from '../validation/result';
import { checkVerdict } from './check';
import { overlaidCurves } from './figures/curves';
import type { Figure } from './figures/figure';
import { gainsFigure } from './figures/gains';
import { positiveName } from './task-summary';

export interface RankedModel extends Omit<Comparison['ranks'][number], 'index'> {
  id: string;
  name: string;
  evaluation: Evaluation;
  cutoff: number;
  /** Of two classes: the share of the positive one that its likeliest fifth of the rows holds. */
  foundInTopFifth: number | null;
  seconds: number;
  /** What is in doubt about the fit, apart from the features that it could not use. */
  doubts: Warning[];
  /** Those that other models can use: not a constant, nor one that repeats others. */
  unusedFeatures: string[];
  /** An earlier version of Sepal fitted it. */
  earlier: boolean;
  criteria?: Criteria;
}

export interface ComparisonView extends Pick<
  Comparison,
  'by' | 'verdict' | 'details' | 'recommends' | 'caveats'
> {
  classes: string[];
  positive: string | null;
  basis: Result['basis'];
  /** The costs or the wanted recall that the cut-offs were chosen for. */
  aim: CutoffRule | null;
  /** The one to recommend, and then the rest by their scores. */
  ranked: RankedModel[];
  /** ROC, precision-recall and calibration: of the positive class, or of each class against the rest. */
  curves: { class: string; figures: Figure[] }[];
  gains: Figure | null;
}

export interface FittedModel {
  model: Pick<Model, 'id' | 'name' | 'terms' | 'without'>;
  kind: AnyModelKind;
  result: Result;
  rule: DecisionRule;
}

export function scoredModelOf({ model, kind, result, rule }: FittedModel): ScoredModel {
  const { scored, ranking } = result;
  return {
    name: model.name,
    yardstick: kind.yardstick === true,
    isGuess: kind.guesses === true,
    // The registry lists the plainer and more exact kinds first, and the yardsticks last.
    precedence: MODELS.findIndex(({ id }) => id === kind.id) + extraComplexity(model),
    complexity: complexityOf(kind.id) + extraComplexity(model),
    scored,
    ranking,
    rule,
  };
}

const UNCONVERGED = ['not-converged', 'step-too-large', 'separation'];

/** As `scoredModelOf` for each, and marks the unconverged fits whose exact fit is among them. */
export function scoredModelsOf(fitted: FittedModel[]): ScoredModel[] {
  const termsOf = ({ model: { terms = [], without = [] } }: FittedModel): string =>
    JSON.stringify([terms, without.toSorted()]);
  return fitted.map((own) => ({
    ...scoredModelOf(own),
    stopsShort:
      fitted.some((exact) => exact.kind.id === own.kind.approximates && termsOf(exact) === termsOf(own)) &&
      own.result.warnings.some(({ code }) => UNCONVERGED.includes(code)),
  }));
}

/** With more classes, curves are sent for the rarest, which are the hardest to find. */
const MOST_CURVE_CLASSES = 20;

function overlaidByClass(fitted: FittedModel[], rows: number[]): ComparisonView['curves'] {
  const { classes, positive } = fitted[0].result.scored;
  const rarest = [...classes.keys()].sort((a, b) => rows[a] - rows[b]).slice(0, MOST_CURVE_CLASSES);
  return (classes.length === 2 ? [positive] : rarest).map((k) => {
    const named = fitted.map(({ model, result }, series) => ({
      name: model.name,
      ink: { series },
      curves: result.ranking.curves[k],
    }));
    return { class: classes[k], figures: overlaidCurves(named, `${quote(classes[k])} against the rest`) };
  });
}

function doubtsOf({ warnings, parts: { check } }: Result): Warning[] {
  const doubts = warnings.filter(({ note, code }) => !note && code !== 'features-unused');
  const verdict = check && checkVerdict(check.statistics);
  return verdict?.passed === false ? [...doubts, { code: 'check-failed', message: verdict.message }] : doubts;
}

export function viewComparison(
  { ranks, ...findings }: Comparison,
  fitted: FittedModel[],
  aim: CutoffRule | null,
): ComparisonView {
  const { scored, basis } = fitted[0].result;
  const ranked = ranks.map(({ index, ...rank }): RankedModel => {
    const { model, result, rule } = fitted[index];
    const evaluation = evaluate(result.scored, result.ranking, rule);
    return {
      ...rank,
      id: model.id,
      name: model.name,
      evaluation,
      cutoff: rule.cutoff,
      foundInTopFifth:
        scored.classes.length === 2
          ? foundInTopFifth(result.ranking, evaluation.metrics, scored.positive)
          : null,
      seconds: result.seconds,
      doubts: doubtsOf(result),
      unusedFeatures: result.unusedFeatures.filter((name) => !result.fit.preprocessing.unused.includes(name)),
      earlier: isEarlierVersion(result.fit),
      criteria: result.parts.criteria,
    };
  });
  const named = fitted.map(({ model, result }, series) => ({
    name: model.name,
    ink: { series },
    scored: result.scored,
    ranking: result.ranking,
  }));
  return {
    ...findings,
    classes: scored.classes,
    positive: positiveName(scored),
    basis,
    aim,
    ranked,
    curves: overlaidByClass(
      fitted,
      ranked[0].evaluation.metrics.classes.map(({ rows }) => rows),
    ),
    gains: scored.classes.length === 2 ? gainsFigure(named) : null,
  };
}

/** Fits whose criteria describe the same outcome, and so can be set side by side. */
export function criteriaGroups(ranked: RankedModel[]): { name: string; criteria: Criteria }[][] {
  const fits = ranked.flatMap(({ name, criteria }) => (criteria ? [{ name, criteria }] : []));
  return [...group(fits, ({ criteria }) => criteria.outcomeKey).values()];
}

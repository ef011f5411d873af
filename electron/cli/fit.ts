import { quote } from '@shared/core/format';
import { Problem, unwrap } from '@shared/core/problem';
import { findSetting, parseSetting, resolveSettings, type Settings } from '@shared/core/work/settings';
import type { RowWeights, Validation } from '@shared/core/work/task';
import type { ParameterSummary } from '@shared/mcmc/types';
import type { Confusion } from '@shared/metrics/decision';
import type { Metrics } from '@shared/metrics/metrics';
import type { AnyModelKind } from '@shared/models/model';
import type { Coefficient, FeatureCurve, MemberWeight } from '@shared/models/parts';
import { findModel, MODELS } from '@shared/models/registry';
import { checkVerdict, statisticsGrid, type CheckView } from '@shared/present/check';
import { coefficientsCaption, type CaptionedCoefficients } from '@shared/present/coefficients';
import { samplerVerdict, viewCriteria, type CriteriaView, type Verdict } from '@shared/present/posterior';
import { rulesOf, type Rule } from '@shared/present/rules';
import { positiveName } from '@shared/present/task-summary';
import type { Fitted } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import { selectionOf, type Selection } from '@shared/validation/selection';
import type { Pool } from '../engine/threads/pool';
import { analyse, rank, type Analysis, type AnalysisFlags } from './analysis';
import { oddsOutput, printOdds, type OddsOutput } from './odds';
import { printCutoffs, printFit } from './print-fit';
import type { ReadFile } from './reading-flags';
import { termFlag } from './term-flags';
import { printedScores, printTests, type TestScores } from './test';
import { paragraphs, plainWarning, type Printed, type PrintedWarning } from './text';

/** Crude odds ratios and the tests of features take a refit each, which on a larger table costs more than the fit. */
const MOST_UNASKED_CELLS = 500_000;

export interface FitFlags extends AnalysisFlags {
  model: string;
  set?: string[];
  oddsRatios?: boolean;
  term?: string[];
  unit?: string[];
}

/** What `fit --json` prints. docs/command-line.md promises these fields. */
export interface FitOutput extends Partial<OddsOutput> {
  model: string;
  settings: Settings;
  target: string;
  classes: string[];
  positive: string | null;
  cutoff: number | null;
  features: string[];
  terms?: string[];
  unusedFeatures: string[];
  rowsUsed: number;
  validation: Validation;
  group: string | null;
  rowWeights?: RowWeights;
  scoredOn: 'training' | 'held-out';
  metrics: Metrics;
  confusion: Confusion;
  logLikelihood?: number;
  aic?: number;
  coefficients?: Coefficient[];
  coefficientNotes?: Omit<CaptionedCoefficients, 'rows'>;
  selection?: Selection;
  rules?: Rule[];
  curves?: FeatureCurve[];
  weights?: MemberWeight[];
  parameters?: ParameterSummary[];
  sampler?: Verdict;
  criteria?: { dic: number; waic: number; loo: number; details: CriteriaView };
  check?: Omit<CheckView, 'figures'>;
  /** With `--test`. */
  test?: TestScores;
  warnings: PrintedWarning[];
  seconds: { read: number; fit: number };
}

export function describeModels(): string {
  const describe = ({ id, summary, settings }: AnyModelKind): string[] => [
    `  ${id}: ${summary}`,
    ...Object.entries(settings).map(
      ([key, setting]) => `    ${key}=${setting.default ?? ''}  ${setting.help}`,
    ),
  ];
  return ['', 'Models, with their settings and defaults:', ...MODELS.flatMap(describe)].join('\n');
}

function settingsFromFlags(kind: AnyModelKind, pairs: string[]): Settings {
  const given = pairs.map((pair) => {
    const [key, ...value] = pair.split('=');
    if (value.length === 0) throw new Problem('bad-setting', `--set takes KEY=VALUE, not ${quote(pair)}.`);
    return [key, parseSetting(findSetting(kind.settings, key), value.join('='))] as const;
  });
  return resolveSettings(kind.settings, Object.fromEntries(given));
}

export function fitOutput(
  { file, work: { task }, dataset, warnings, tests }: Analysis,
  { model: { id, settings, terms }, kind, result, rule, evaluation }: Fitted,
): FitOutput {
  const { logLikelihood, aic, coefficients, posterior, criteria, check, tuning, tree, curves, weights } =
    result.parts;
  // The fit knows more than the check before it, such as what only some folds set aside.
  const earlier = warnings.filter(({ code }) => !result.warnings.some((own) => own.code === code));
  return {
    model: kind.id,
    settings: { ...settings, ...tuning?.chosen },
    target: task.target,
    classes: task.classes,
    positive: positiveName(dataset),
    cutoff: task.classes.length === 2 ? rule.cutoff : null,
    features: task.features,
    terms: terms?.map(termFlag),
    unusedFeatures: result.unusedFeatures,
    rowsUsed: dataset.rows.length,
    validation: task.validation,
    group: task.group,
    rowWeights: task.weights ?? undefined,
    scoredOn: result.basis,
    ...evaluation,
    logLikelihood,
    aic,
    coefficients: coefficients?.rows,
    coefficientNotes: coefficients && {
      against: coefficients.against,
      ordered: coefficients.ordered,
      finite: coefficients.finite,
      caption: coefficientsCaption(coefficients),
    },
    selection: selectionOf(result),
    rules: tree && rulesOf(tree, result.scored.classes),
    curves,
    weights,
    parameters: posterior?.parameters,
    sampler: posterior && samplerVerdict(posterior),
    criteria: criteria && {
      dic: criteria.dic.value,
      waic: criteria.waic.value,
      loo: criteria.loo.value,
      details: viewCriteria(criteria),
    },
    check: check && { verdict: checkVerdict(check.statistics), statistics: statisticsGrid(check.statistics) },
    test: tests
      .filter((entry) => entry.id === id)
      .map(({ view }) => printedScores(unwrap(view)))
      .at(0),
    warnings: [...earlier, ...result.warnings].map(plainWarning),
    seconds: { read: file.seconds, fit: result.seconds },
  };
}

export async function fit(file: ReadFile, flags: FitFlags, pool: Pool): Promise<Printed<FitOutput>> {
  const kind = findModel(flags.model.toLowerCase());
  const settings = settingsFromFlags(kind, flags.set ?? []);
  const analysis = await analyse(
    file,
    flags,
    { models: [{ kind, settings, terms: flags.term, units: flags.unit }], others: kind.blends },
    pool,
  );
  const [failure] = analysis.failed.filter((one) => one.kind === kind.id);
  if (failure) throw new Problem(failure.problem.code, failure.problem.message);
  const { task } = analysis.work;
  const [fitted] = analysis.results;
  const { id, units = [] } = fitted.model;
  const { rows, terms } = analysis.dataset.size;
  const wantsOdds =
    flags.oddsRatios === true || flags.unit !== undefined || rows * terms <= MOST_UNASKED_CELLS;
  const found = wantsOdds ? await analysis.ask(QUERIES.oddsRatios, { model: id }) : null;
  const odds = found?.effects.length ? found : undefined;
  const json = { ...fitOutput(analysis, fitted), ...(odds && oddsOutput(odds, units)) };
  const cutoffs = task.cutoffRule
    ? printCutoffs(await rank(analysis, analysis.results.slice(1)), task)
    : undefined;
  return {
    json,
    text: () =>
      paragraphs(
        printFit(json, cutoffs, odds && printOdds(odds, units)),
        printTests(analysis.tests.filter((entry) => entry.id === id)),
      ),
  };
}

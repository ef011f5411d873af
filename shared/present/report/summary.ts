import {
  formatAlternatives,
  formatCount,
  formatList,
  formatPercent,
  plural,
  quote,
  quoteList,
} from '../../core/format';
import type { Task } from '../../core/work/task';
import { ownFeatures } from '../../core/work/term';
import { formatCutoff } from '../../metrics/cutoff';
import { commonestShare } from '../../metrics/metrics';
import type { ComparisonView, RankedModel } from '../comparison';
import { describeAim } from '../cutoff';
import { formatChance, nameClass } from '../explain/chance';
import { formatInterval, twoPlaces } from '../explain/estimate';
import { formatAccuracyInterval } from '../score-lines';
import { rowsUsed } from '../task-summary';
import { foldWarnings } from '../warnings';
import type { ReportedTest, ReportSnapshot } from './snapshot';

export function describeQuestion({ task, table, taskSummary, models }: ReportSnapshot): string {
  const classes =
    task.classes.length > 4
      ? `one of ${task.classes.length} classes`
      : formatAlternatives(task.classes.map(quote));
  const rows = plural(rowsUsed(taskSummary), 'row');
  const own = ownFeatures(task.features, models[0].model);
  const features = own.length > 3 ? plural(own.length, 'feature') : quoteList(own);
  return `How well can ${quote(task.target)} (${classes}) be predicted from ${features}? The answer rests on ${rows} of ${table.name}.`;
}

/** The place in the ranking of the model that the report follows. */
export function chosenRank({ models: [{ model }] }: ReportSnapshot, { ranked }: ComparisonView): RankedModel {
  return ranked.find(({ id }) => id === model.id) ?? ranked[0];
}

const AGAINST_GUESS = { better: 'clearly beats', tied: 'does not clearly beat', worse: 'loses to' };

function aboutModel(
  own: RankedModel,
  { ranked, basis, recommends }: ComparisonView,
  guesses: boolean,
): string {
  const name = quote(own.name);
  if (basis === 'training')
    return `${name} was scored only on the rows that it learned from, which flatters it.`;
  if (guesses) return own === ranked[0] ? 'No model beats guessing.' : `${name} only guesses.`;
  const use = AGAINST_GUESS[own.againstGuess ?? 'tied'];
  if (ranked.length === 1) return `${name} ${use} guessing.`;
  const models = plural(ranked.length, 'model');
  if (own === ranked[0]) {
    const place = recommends ? `is recommended among ${models}` : `is as good as any of ${models}`;
    return `${name} ${place}, ${own.againstGuess === 'better' ? 'and' : 'but'} ${use} guessing.`;
  }
  if (own.standing === null) return `${name} ${use} guessing.`;
  return `${name} ${use} guessing, and is ${own.standing === 'worse' ? '' : 'not '}clearly worse than ${recommends ? 'the recommended model, ' : ''}${quote(ranked[0].name)}.`;
}

/** Good probabilities can beat guessing while the likeliest class does not, which would read as a contradiction. */
function aboutAccuracy({ evaluation: { metrics }, againstGuess }: RankedModel): string {
  const guessing = commonestShare(metrics);
  const right = `right on ${formatChance(metrics.accuracy)} of the rows, against ${formatChance(guessing)} for always naming the commonest class.`;
  return againstGuess === 'better' && metrics.accuracy <= guessing
    ? `Its gain is not in accuracy: it is ${right}`
    : `It is ${right}`;
}

function aboutTest({ own, file }: ReportedTest): string {
  return own.ok ? own.value.sentence : `It could not be tested on ${file}. ${own.problem.message}`;
}

/** What a paper's abstract gives. */
function aboutScores(
  { auc, calibration: { slope } }: NonNullable<ReportSnapshot['decisions']>,
  basis: string,
): string {
  const interval = auc?.interval ? ` (95% interval ${formatInterval(auc, twoPlaces)})` : '';
  return `Its ${basis} AUC is ${twoPlaces(auc?.value ?? null)}${interval}, and its calibration slope ${twoPlaces(slope)}.`;
}

/** Short sentences: which model, how well it does, what it rests on, and whether it held on a test table. */
export function describeAnswer(snapshot: ReportSnapshot, comparison: ComparisonView): string[] {
  const { task, drivers, decisions, models } = snapshot;
  const own = chosenRank(snapshot, comparison);
  const guesses = models[0].info.guesses === true;
  const leading = drivers?.drivers.slice(0, 3).map(({ features }) => features[0]) ?? [];
  return [
    aboutModel(own, comparison, guesses),
    decisions && comparison.positive !== null && !guesses
      ? `In the fifth of the rows that it rates likeliest, the rate of ${nameClass(comparison.positive, task)} is ${formatChance(decisions.topRate)}, against ${formatChance(decisions.rate)} in all.`
      : aboutAccuracy(own),
    ...(decisions && snapshot.options.preset === 'journal' ? [aboutScores(decisions, comparison.basis)] : []),
    leading.length > 0
      ? `Its predictions rest most on ${quoteList(leading)}.`
      : 'No single feature clearly drives its predictions.',
    ...(snapshot.test ? [aboutTest(snapshot.test)] : []),
  ];
}

/** What one model does, in counts. */
export function describeOutcome(
  first: RankedModel,
  { classes, positive, basis }: ComparisonView,
  task: Task,
): string {
  const { metrics, confusion } = first.evaluation;
  const right = `The ${basis} accuracy of ${quote(first.name)} is ${formatPercent(metrics.accuracy)} (95% interval ${formatAccuracyInterval(metrics)}), against ${formatPercent(commonestShare(metrics))} for always naming the commonest class.`;
  const undecided =
    metrics.coverage === undefined
      ? ''
      : ` It leaves ${formatPercent(1 - metrics.coverage)} undecided, which count as wrong.`;
  if (positive === null) return right + undecided;
  const k = classes.indexOf(positive);
  const value = formatCutoff(first.cutoff);
  const cutoff = task.cutoffRule
    ? `Its cut-off for ${quote(positive)} (${value} for new rows) is ${task.cutoffRule.by === 'budget' ? 'set' : 'chosen from rows that its fit did not see,'} ${describeAim(task.cutoffRule)}. With that, among the ${plural(metrics.rows, `${basis} row`)}`
    : `At a cut-off of ${value}`;
  const found = `it finds ${formatCount(confusion[k][k])} of the ${plural(metrics.classes[k].rows, task.weights?.as === 'survey' ? 'weighted row' : 'row')} of ${quote(positive)}`;
  const counts = `${cutoff}, ${found}, and raises ${plural(confusion[1 - k][k], 'false alarm')}.${undecided}`;
  // A cut-off that is chosen for costs or a recall gives up accuracy on purpose.
  if (task.cutoffRule) return counts;
  const missesMost = confusion[k][k] < metrics.classes[k].rows / 2;
  return `${right} ${counts}${missesMost ? ' A lower cut-off finds more, as the table of deciles shows.' : ''}`;
}

/** The first page stays one page, as long as a later section holds the other warnings. */
const MOST_CAVEATS = 4;
const MOST_SEGMENTS = 3;
const FLATTERING_CODES = ['shared-rows', 'shared-groups', 'unseen-class'];
/** Of the file's rows. With more left out, the rest may not stand for them all. */
const MANY_LEFT_OUT = 0.05;
/** Rows that are left out though the user did not pick them. */
const UNCHOSEN_CODES = ['target-missing', 'rows-dropped'];
const SECTION_WORDS = { data: 'the data', models: 'the model' };

function describeLeftOut({ table, taskSummary, task }: ReportSnapshot): string[] {
  const isMany =
    task.weights?.as !== 'counts' && rowsUsed(taskSummary) < (1 - MANY_LEFT_OUT) * table.rowsRead;
  if (!isMany) return [];
  return taskSummary.warnings
    .filter(({ code, note }) => note && UNCHOSEN_CODES.includes(code))
    .map(({ message }) => message);
}

export function describeCaveats(snapshot: ReportSnapshot, comparison: ComparisonView): string[] {
  const { options, table, taskSummary, unfitted, excluded, worstSegment, passedOver } = snapshot;
  const own = chosenRank(snapshot, comparison);
  const doubts = foldWarnings([...taskSummary.warnings, ...table.warnings]);
  const tested = snapshot.test?.own.ok ? snapshot.test.own.value.warnings : [];
  const flattering = tested.filter(({ code, note }) => !note && FLATTERING_CODES.includes(code));
  const chosen = snapshot.segments.filter(({ column }) => options.segments?.includes(column));
  const findings = new Set([
    worstSegment,
    ...chosen.flatMap(({ warnings, gaps }) => [...warnings.slice(0, MOST_SEGMENTS), gaps]),
  ]);
  const repeatedUnder = (section: keyof typeof SECTION_WORDS): string | null =>
    options.sections.includes(section) ? SECTION_WORDS[section] : null;
  const all = [
    ...(snapshot.missedClass === null ? [] : [{ message: snapshot.missedClass, under: null }]),
    ...comparison.caveats
      .filter(({ code, note }) => !note && code !== 'missed-class')
      .map(({ message }) => ({ message, under: null })),
    ...flattering.map(({ message }) => ({ message, under: null })),
    ...[...describeLeftOut(snapshot), ...doubts.map(({ message }) => message)].map((message) => ({
      message,
      under: repeatedUnder('data'),
    })),
    ...[...findings].flatMap((message) => (message ? [{ message, under: null }] : [])),
    ...own.doubts.map(({ code, message }) => ({
      message,
      under: code === 'check-failed' ? null : repeatedUnder('models'),
    })),
  ];
  const listed = all.filter(({ under }, index) => index < MOST_CAVEATS || under === null);
  const elsewhere = all.slice(MOST_CAVEATS).flatMap(({ under }) => under ?? []);
  return [
    passedOver !== null &&
      `The chosen model, ${quote(passedOver)}, is not in this report, which follows ${quote(own.name)} instead.`,
    ...listed.map(({ message }) => message),
    elsewhere.length > 0 &&
      `There ${elsewhere.length === 1 ? 'is' : 'are'} ${plural(elsewhere.length, 'more warning')}, under ${formatList([...new Set(elsewhere)])}.`,
    unfitted.length > 0 && `Not compared, for lack of a result: ${formatList(unfitted)}.`,
    excluded.length > 0 && `Fitted, but left out of this report and its ranking: ${formatList(excluded)}.`,
    'The drivers describe the model, and need not be causes. The scores hold for new rows only as far as those resemble the rows here.',
  ].filter((caveat) => caveat !== false);
}

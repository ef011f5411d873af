import { sum } from 'd3-array';
import {
  formatCount,
  formatList,
  formatNumber,
  formatPercent,
  plural,
  quote,
  quoteList,
} from '../core/format';
import type { Warning } from '../core/problem';
import type { Task } from '../core/work/task';
import { commonestShare } from '../metrics/metrics';
import { formatDate } from '../table/table';
import type { ComparisonView } from './comparison';
import { describeAim, shownCutoff } from './cutoff';
import type { Grid } from './grid';
import type { ReportSnapshot } from './report';
import { formatAccuracyInterval } from './score-lines';
import { describedName, type ColumnSummary, type TableSummary } from './table-summary';
import type { TaskSummary } from './task-summary';

const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const MOST_FEATURES = 80;
/** Page one stays one page, as long as a later section holds the other warnings. */
const MOST_CAVEATS = 7;
const SECTION_WORDS = { data: 'the data', models: 'the model' };

export function describeQuestion({ task, table, taskSummary }: ReportSnapshot): string {
  const classes =
    task.classes.length > 4
      ? `one of ${task.classes.length} classes`
      : either.format(task.classes.map(quote));
  const rows = plural(
    sum(taskSummary.used, ({ count }) => count),
    'row',
  );
  const scoring =
    task.validation.plan === 'none'
      ? 'scored on the same rows that it learned from'
      : 'scored on rows that it had not seen';
  return `The task is to predict ${quote(task.target)} (${classes}) from ${quoteList(task.features, 4)}, using ${rows} of ${table.name}. Each model was ${scoring}.`;
}

/** What the first model of the ranking does, in counts. */
export function describeOutcome(
  { ranked: [first], classes, positive, basis }: ComparisonView,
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
  const value = shownCutoff(first.cutoff, task.cutoffRule !== null);
  const cutoff = task.cutoffRule
    ? `Its cut-off for ${quote(positive)} (${value} for new rows) is chosen from rows that its fit did not see, ${describeAim(task.cutoffRule)}. With that`
    : `At a cut-off of ${value}`;
  const found = `it finds ${formatCount(confusion[k][k])} of the ${plural(metrics.classes[k].rows, 'row')} of ${quote(positive)}`;
  const counts = `${cutoff}, ${found}, and raises ${plural(confusion[1 - k][k], 'false alarm')}.${undecided}`;
  // A cut-off that is chosen for costs or a recall gives up accuracy on purpose.
  return task.cutoffRule ? counts : `${right} ${counts}`;
}

export function describeCaveats(
  { options, table, taskSummary, unfitted, excluded }: ReportSnapshot,
  { caveats, ranked: [first] }: ComparisonView,
): string[] {
  const doubts = [...taskSummary.warnings, ...table.warnings].filter(({ note }) => !note);
  const repeatedUnder = (section: keyof typeof SECTION_WORDS): string | null =>
    options.sections.includes(section) ? SECTION_WORDS[section] : null;
  const all = [
    ...caveats.map(({ message }) => ({ message, under: null })),
    ...doubts.map(({ message }) => ({ message, under: repeatedUnder('data') })),
    ...first.doubts.map(({ code, message }) => ({
      message: `${first.name}: ${message}`,
      under: code === 'check-failed' ? null : repeatedUnder('models'),
    })),
  ];
  const listed = all.filter(({ under }, index) => index < MOST_CAVEATS || under === null);
  const elsewhere = all.slice(MOST_CAVEATS).flatMap(({ under }) => under ?? []);
  return [
    ...listed.map(({ message }) => message),
    elsewhere.length > 0 &&
      `There ${elsewhere.length === 1 ? 'is' : 'are'} ${plural(elsewhere.length, 'more warning')}, under ${formatList([...new Set(elsewhere)])}.`,
    unfitted.length > 0 && `Not compared, for lack of a result: ${formatList(unfitted)}.`,
    excluded.length > 0 && `Fitted, but left out of this report and its ranking: ${formatList(excluded)}.`,
    'The scores hold for new rows only as far as those resemble the rows here.',
  ].filter((caveat) => caveat !== false);
}

export function classBalanceGrid({ used }: TaskSummary): Grid {
  const total = sum(used, ({ count }) => count);
  return {
    head: ['Class', 'Rows', 'Share'],
    rows: used.map(({ name, count }) => [name, formatCount(count), formatPercent(count / total)]),
    nameColumns: 1,
  };
}

function describeValues({ kind, numbers, labels }: ColumnSummary): string {
  if (kind === 'date' && numbers) return `${formatDate(numbers.min)} to ${formatDate(numbers.max)}`;
  if (numbers)
    return `${Number(numbers.min.toPrecision(6))} to ${Number(numbers.max.toPrecision(6))}, mean ${formatNumber(numbers.mean, 4)}`;
  if (!labels) return 'none';
  return labels.distinct > 4
    ? plural(labels.distinct, 'level')
    : labels.commonest.map(({ name }) => name).join(', ');
}

export function featureGrid(table: TableSummary, task: Task): { grid: Grid; caption: string } {
  const features = table.columns.filter(({ name }) => task.features.includes(name));
  const unused = table.columns.filter(({ name }) => name !== task.target && !task.features.includes(name));
  const rows = features
    .slice(0, MOST_FEATURES)
    .map((column) => [
      describedName(column),
      column.kind,
      describeValues(column),
      formatCount(column.missing),
    ]);
  const caption = [
    `Over all ${plural(table.rows, 'row')} of the table.`,
    features.length > MOST_FEATURES &&
      `The first ${MOST_FEATURES} of ${formatCount(features.length)} are listed.`,
    unused.length > 0 &&
      `Not used as features: ${quoteList(
        unused.map(({ name }) => name),
        20,
      )}.`,
  ];
  return {
    grid: { head: ['Feature', 'Kind', 'Values', 'Missing'], rows, nameColumns: 3 },
    caption: caption.filter(Boolean).join(' '),
  };
}

/** The notes that all of several models have, word for word. */
export function commonNotes(byModel: Warning[][]): Warning[] {
  if (byModel.length < 2) return [];
  const isInAll = ({ message }: Warning): boolean =>
    byModel.every((own) => own.some((other) => other.message === message));
  return byModel[0].filter((warning) => warning.note && isInAll(warning));
}

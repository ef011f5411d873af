import { RANK_BY } from '../../compare/rank-by';
import { formatAlike, formatCount, formatList, plural, quote, sentences } from '../../core/format';
import type { Warning } from '../../core/problem';
import { describeSetting, tunedKeys } from '../../core/work/settings';
import type { ModelTerm } from '../../core/work/term';
import { describeStep } from '../../prepare/kinds';
import type { Term } from '../../preprocess/design/term';
import { formatDate } from '../../table/table';
import { describeValidation } from '../../task/validation';
import { describeWeights } from '../../task/weights';
import type { ComparisonView } from '../comparison';
import { describeCutoff } from '../cutoff';
import { describeGaps } from '../fills';
import { describeReading } from '../reading';
import type { TableSummary } from '../table-summary';
import { rowsUsed, type TaskSummary } from '../task-summary';
import { roomOf, type ReportedModel, type ReportSnapshot } from './snapshot';

const SKIPPED_CODES = [
  'title-rows',
  'units-row',
  'empty-rows',
  'comment-lines',
  'repeated-header',
  'remark',
  'totals-row',
];
const LEFT_OUT_CODES = ['rows-removed', 'target-missing', 'class-not-chosen', 'weight-zero', 'rows-dropped'];

/** What became of every row, from the file to the fit. */
export function accountForRows(table: TableSummary, summary: TaskSummary): string {
  const { warnings } = summary;
  const messages = (all: Warning[], codes: string[]): string[] =>
    all.filter(({ code }) => codes.includes(code)).map(({ message }) => message);
  const leftOut = messages(warnings, LEFT_OUT_CODES);
  return [
    ...messages(table.warnings, SKIPPED_CODES),
    `Read ${plural(table.rowsRead, 'row')}.`,
    ...leftOut,
    messages(warnings, ['row-counts']).at(0) ??
      (leftOut.length === 0 ? 'All are used.' : `The other ${formatCount(rowsUsed(summary))} are used.`),
    ...messages(warnings, ['survey-weights']),
  ].join(' ');
}

export function describeSettings({ model, info, result }: ReportedModel): string {
  const chosen = result.tuning?.chosen ?? {};
  const isTuned = (key: string): boolean =>
    key in chosen &&
    !result.tuning?.ruled?.includes(key) &&
    ((model.settings[key] ?? null) === null || tunedKeys(info.settings, model.settings).includes(key));
  return Object.entries(info.settings)
    .filter(([, setting]) => setting.type !== 'toggle' || !setting.tunes)
    .filter(
      ([key, setting]) =>
        key in chosen ||
        (key in model.settings && !(setting.rare && model.settings[key] === setting.default)),
    )
    .map(
      ([key, setting]) =>
        `${setting.label}: ${describeSetting(setting, chosen[key] ?? model.settings[key])}${isTuned(key) ? ' (tuned)' : ''}`,
    )
    .join(' · ');
}

/** `fitted` are the terms of the fit to all rows, which hold each spline's knots. */
export function describeTermMethods(terms: ModelTerm[], fitted: Term[], dates: string[]): string {
  const knotsOf = (feature: string): string => {
    const factors = fitted.flatMap((term) => term.factors ?? []);
    const knots = factors.find((factor) => factor.feature === feature && factor.spline)?.spline?.knots;
    if (!knots) return '';
    return `: ${formatList(dates.includes(feature) ? knots.map((day) => formatDate(Math.round(day))) : formatAlike(knots, 6))}`;
  };
  return terms
    .flatMap((term) => {
      if (term.kind === 'interaction') return [];
      return term.kind === 'spline'
        ? `${quote(term.feature)} has a natural cubic spline of ${term.df} degrees of freedom, with knots at the ends and at quantiles of the training rows${knotsOf(term.feature)}.`
        : `${quote(term.feature)} has up to ${term.count} bands, cut where the classes of the training rows differ most.`;
    })
    .join(' ');
}

/** All that it takes to repeat the work. A fact that is false or empty is left out. */
export function methodFacts(
  { options, table, task, taskSummary, steps, reading, models, test }: ReportSnapshot,
  { by, basis, ranked }: ComparisonView,
  version: string,
): Record<string, string | false> {
  const kinds = reading.kinds?.map(({ column, kind }) => `; ${quote(column)} as ${kind}`).join('') ?? '';
  const baselines = task.baselines
    .filter(({ feature }) => task.features.includes(feature))
    .map(({ feature, level }) => ` For ${quote(feature)} it is ${quote(level)}.`);
  const room = roomOf(options);
  const features = table.columns.filter(({ name }) => task.features.includes(name));
  const encoding = sentences(
    features.some(({ missing }) => missing > 0)
      ? describeGaps(
          task,
          models.some(({ earlier }) => earlier),
        )
      : 'No feature has a gap.',
    features.some(({ kind }) => kind === 'category' || kind === 'text') &&
      `A category becomes indicators against a baseline, its commonest level.${baselines.join('')}`,
    'Whatever is estimated to encode the features is learned from training rows alone.',
  );
  return {
    File: table.name,
    'SHA-256': table.hash,
    'Read as': describeReading(table.reading) + kinds,
    ...Object.fromEntries(
      table.removals
        .flatMap(({ file }) => file ?? [])
        .flatMap(({ name, hash, reading }, at) => [
          [`File ${at + 2}`, `${name}, read as ${describeReading(reading)}`],
          [`SHA-256 of file ${at + 2}`, hash],
        ]),
    ),
    Preparing: steps
      .flatMap((step, at) => [describeStep(step), table.removals[at]?.note ?? []].flat())
      .join(' '),
    Target: `${task.target}: ${formatList(task.classes, 2 * room.classes)}`,
    Features: formatList(task.features, 2 * room.features),
    Rows: accountForRows(table, taskSummary),
    Weights: task.weights ? describeWeights(task.weights) : false,
    Encoding: encoding,
    Validation: `${describeValidation(task.validation, task.group)}. Every model has the same rows and folds.`,
    'Test table': test ? `${test.file}${test.hash === null ? '' : `, SHA-256 ${test.hash}`}` : false,
    Seed: String(task.seed),
    'Cut-off': taskSummary.positive !== null && `${describeCutoff(task, taskSummary.positive)}.`,
    Threshold: task.threshold !== null && `A row is undecided unless a class is above ${task.threshold}.`,
    Ranking:
      basis === 'held-out' && ranked.length > 1
        ? `By held-out ${RANK_BY[by].label}. Each model is compared with the recommended one on the same rows, at 95%, allowing for its having been picked after the fact.`
        : `By ${basis} ${RANK_BY[by].label}.`,
    Software: `Sepal ${version}`,
  };
}

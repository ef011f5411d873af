import { RANK_BY } from '../compare/rank-by';
import { formatList, plural, quote } from '../core/format';
import { describeSetting } from '../core/work/settings';
import { describeStep } from '../prepare/describe';
import { describeValidation } from '../task/validation';
import type { ComparisonView } from './comparison';
import { describeCutoff } from './cutoff';
import { describeGaps } from './fills';
import { describeReading } from './reading';
import type { ReportedModel, ReportSnapshot } from './report';

const LEFT_OUT_CODES = ['target-missing', 'class-not-chosen', 'rows-dropped'];

export function describeSettings({ model, info, result }: ReportedModel): string {
  const chosen = result.tuning?.chosen ?? {};
  return Object.entries(info.settings)
    .filter(([, setting]) => setting.type !== 'toggle' || !setting.tunes)
    .map(
      ([key, setting]) =>
        `${setting.label}: ${describeSetting(setting, chosen[key] ?? model.settings[key])}${key in chosen ? ' (tuned)' : ''}`,
    )
    .join(' · ');
}

/** All that it takes to repeat the work. A fact that is false or empty is left out. */
export function methodFacts(
  { table, task, taskSummary, steps, reading, models }: ReportSnapshot,
  { by, basis, ranked }: ComparisonView,
  version: string,
): Record<string, string | false> {
  const leftOut = taskSummary.warnings
    .filter(({ code }) => LEFT_OUT_CODES.includes(code))
    .map(({ message }) => message);
  const kinds = reading.kinds?.map(({ column, kind }) => `; ${quote(column)} as ${kind}`).join('') ?? '';
  const baselines = task.baselines
    .filter(({ feature }) => task.features.includes(feature))
    .map(({ feature, level }) => ` For ${quote(feature)} it is ${quote(level)}.`);
  const gaps = describeGaps(
    task,
    models.some(({ earlier }) => earlier),
  );
  return {
    File: table.name,
    'SHA-256': table.hash,
    'Read as': describeReading(table.reading) + kinds,
    Preparing: steps.map(describeStep).join(' '),
    Target: `${task.target}: ${formatList(task.classes, task.classes.length)}`,
    Features: formatList(task.features, task.features.length),
    'Rows left out': leftOut.join(' ') || `None of the ${plural(table.rows, 'row')}.`,
    Encoding: `${gaps} A category becomes indicators against a baseline, its commonest level.${baselines.join('')} Fills, levels and scales are learned from training rows alone.`,
    Validation: `${describeValidation(task.validation, task.group)}. Every model has the same rows and folds.`,
    Seed: String(task.seed),
    'Cut-off': taskSummary.positive !== null && `${describeCutoff(task, taskSummary.positive)}.`,
    Threshold: task.threshold !== null && `A row is undecided unless a class is above ${task.threshold}.`,
    Ranking:
      basis === 'held-out' && ranked.length > 1
        ? `By held-out ${RANK_BY[by].label}. Each model is compared with the best on the same rows, at 95%, allowing for the best having been picked after the fact.`
        : `By ${basis} ${RANK_BY[by].label}.`,
    Software: `Sepal ${version}`,
  };
}

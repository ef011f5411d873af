import type { Confusion } from '@shared/evaluation/decision';
import { evaluate, type Metrics } from '@shared/evaluation/metrics';
import { formatCount, formatFixed, plural, quote } from '@shared/format';
import type { ModelKind } from '@shared/models/model';
import type { Coefficient, Coefficients } from '@shared/models/parts';
import { findModel, MODELS } from '@shared/models/registry';
import { findSetting, parseSetting, resolveSettings, type Settings } from '@shared/models/settings';
import { Problem } from '@shared/problem';
import { selectDataset } from '@shared/task/dataset';
import type { Validation } from '@shared/task/task';
import { describeValidation, scoreBasis } from '@shared/task/validation';
import type { Grid } from '@shared/views/grid';
import { classGrid, coefficientGrid, describeOdds } from '@shared/views/grids';
import { scoreLines } from '@shared/views/score-lines';
import { positiveName } from '@shared/views/task-summary';
import { createCancelFlag } from '../engine/cancellation';
import type { Pool } from '../engine/pool';
import { estimateSeconds, runFit } from '../engine/run-fit';
import type { TimedTable } from './reading-flags';
import { leftOutNotes, type TaskFlags, taskFromFlags } from './task-flags';
import { paragraphs, plainWarning, printable, type PrintedWarning, printWarnings, textTable } from './text';

export interface FitFlags extends TaskFlags {
  model: string;
  set?: string[];
}

/** What `fit --json` prints. docs/command-line.md promises these fields. */
export interface FitOutput {
  model: string;
  settings: Settings;
  target: string;
  classes: string[];
  positive: string | null;
  features: string[];
  rowsUsed: number;
  validation: Validation;
  scoredOn: 'training' | 'held-out';
  metrics: Metrics;
  confusion: Confusion;
  logLikelihood?: number;
  aic?: number;
  coefficients?: Coefficient[];
  coefficientNotes?: Omit<Coefficients, 'rows'>;
  warnings: PrintedWarning[];
  seconds: { read: number; fit: number };
}

export function describeModels(): string {
  const describe = ({ id, summary, settings }: ModelKind): string[] => [
    `  ${id}: ${summary}`,
    ...Object.entries(settings).map(
      ([key, setting]) => `    ${key}=${setting.default ?? ''}  ${setting.help}`,
    ),
  ];
  return ['', 'Models, with their settings and defaults:', ...MODELS.flatMap(describe)].join('\n');
}

function settingsFromFlags(kind: ModelKind, pairs: string[]): Settings {
  const given = pairs.map((pair) => {
    const [key, ...value] = pair.split('=');
    if (value.length === 0) throw new Problem('bad-setting', `--set takes KEY=VALUE, not ${quote(pair)}.`);
    return [key, parseSetting(findSetting(kind.settings, key), value.join('='))] as const;
  });
  return resolveSettings(kind.settings, Object.fromEntries(given));
}

export async function fit({ table, seconds }: TimedTable, flags: FitFlags, pool: Pool): Promise<FitOutput> {
  const kind = findModel(flags.model.toLowerCase());
  const settings = settingsFromFlags(kind, flags.set ?? []);
  const task = taskFromFlags(table, flags);
  const dataset = selectDataset(table, task);
  const order = { dataset, kind: kind.id, settings };
  const result = await runFit(pool, order, {
    flag: createCancelFlag(),
    priority: estimateSeconds(order, pool.size),
  });
  const { logLikelihood, aic, coefficients } = result.parts;
  return {
    model: kind.id,
    settings,
    target: task.target,
    classes: task.classes,
    positive: positiveName(dataset),
    features: task.features,
    rowsUsed: dataset.rows.length,
    validation: task.validation,
    scoredOn: scoreBasis(task.validation),
    ...evaluate(result.scored, result.ranking, task),
    logLikelihood,
    aic,
    coefficients: coefficients?.rows,
    coefficientNotes: coefficients && {
      against: coefficients.against,
      finite: coefficients.finite,
      caption: coefficients.caption,
    },
    warnings: [
      ...table.warnings,
      ...leftOutNotes(table, task, flags),
      ...dataset.warnings,
      ...result.warnings,
    ].map(plainWarning),
    seconds: { read: seconds, fit: result.seconds },
  };
}

function printGrid({ head, rows, nameColumns }: Grid): string {
  return textTable([head, ...rows], nameColumns);
}

function printCoefficients({ coefficients, coefficientNotes }: FitOutput): string | undefined {
  if (!coefficients || !coefficientNotes) return undefined;
  const part = { rows: coefficients, ...coefficientNotes };
  return [printable(describeOdds(part)), printGrid(coefficientGrid(part)), printable(part.caption)].join(
    '\n',
  );
}

export function printFit(output: FitOutput): string {
  const { classes, confusion, metrics, positive, logLikelihood, aic } = output;
  const scores = scoreLines(metrics, positive).map(({ label, value, detail }) => [
    label,
    value,
    detail ?? '',
  ]);
  const predicted = [...classes, 'undecided'].slice(0, confusion[0].length);
  const counts = confusion.map((row, k) => [classes[k], ...row.map(formatCount)]);
  const subject = `${quote(output.target)} from ${plural(output.features.length, 'feature')}, ${plural(output.rowsUsed, 'row')}`;
  return paragraphs(
    `${findModel(output.model).label}: ${printable(subject)}\nValidation: ${describeValidation(output.validation)}`,
    `Scores on ${plural(metrics.rows, `${output.scoredOn} row`)}\n${textTable(scores, 3)}`,
    textTable([['True \\ predicted', ...predicted], ...counts]),
    printGrid(classGrid(metrics)),
    printCoefficients(output),
    logLikelihood === undefined
      ? undefined
      : `Log-likelihood ${formatFixed(logLikelihood)}${aic === undefined ? '' : `, AIC ${formatFixed(aic, 2)}`}`,
    printWarnings(output.warnings),
  );
}

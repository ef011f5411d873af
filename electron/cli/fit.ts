import { findSpoilers } from '@shared/checks/spoilers';
import type { Confusion } from '@shared/evaluation/decision';
import { evaluate, type Metrics } from '@shared/evaluation/metrics';
import { quote } from '@shared/format';
import type { ModelKind } from '@shared/models/model';
import type {
  Coefficient,
  Coefficients,
  Criteria,
  ParameterSummary,
  Posterior,
  PredictiveCheck,
} from '@shared/models/parts';
import { findModel, MODELS } from '@shared/models/registry';
import { findSetting, parseSetting, resolveSettings, type Settings } from '@shared/models/settings';
import { Problem } from '@shared/problem';
import { selectDataset } from '@shared/task/dataset';
import type { Validation } from '@shared/task/task';
import { scoreBasis } from '@shared/task/validation';
import { positiveName } from '@shared/views/task-summary';
import { createCancelFlag } from '../engine/cancellation';
import type { Pool } from '../engine/pool';
import { estimateSeconds, runFit } from '../engine/run-fit';
import type { TimedTable } from './reading-flags';
import { leftOutNotes, type TaskFlags, taskFromFlags } from './task-flags';
import { plainWarning, type PrintedWarning } from './text';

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
  parameters?: ParameterSummary[];
  sampler?: Posterior['verdict'];
  criteria?: { dic: number; waic: number; loo: number; details: Criteria };
  check?: Omit<PredictiveCheck, 'figures'>;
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
  const spoilers = findSpoilers(table, task, dataset, () => {});
  const order = { dataset, kind: kind.id, settings };
  const result = await runFit(pool, order, {
    flag: createCancelFlag(),
    priority: estimateSeconds(order, pool.size),
  });
  const { logLikelihood, aic, coefficients, posterior, criteria, check } = result.parts;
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
    parameters: posterior?.parameters,
    sampler: posterior?.verdict,
    criteria: criteria && {
      dic: criteria.dic.value,
      waic: criteria.waic.value,
      loo: criteria.loo.value,
      details: criteria,
    },
    check: check && { verdict: check.verdict, statistics: check.statistics },
    warnings: [
      ...table.warnings,
      ...leftOutNotes(table, task, flags),
      ...spoilers,
      ...dataset.warnings,
      ...result.warnings.filter(({ code }) => !spoilers.some((spoiler) => spoiler.code === code)),
    ].map(plainWarning),
    seconds: { read: seconds, fit: result.seconds },
  };
}

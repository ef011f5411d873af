import type { Warning } from '@shared/core/problem';
import { resolveDecision } from '@shared/metrics/cutoff';
import { evaluate } from '@shared/metrics/metrics';
import { findModel } from '@shared/models/registry';
import { recalibrate } from '@shared/monitor/recalibration';
import { isEarlierVersion } from '@shared/pipeline/pipeline';
import type { Fitted, Snapshot } from '@shared/queries/query';
import type { Result } from '@shared/validation/result';
import type { Fits } from './fits';
import type { JobState } from './job-cache';
import { hashOf, type Plan, type PlannedModel } from './plan';

/** An earlier version's result differs from what its plan would give now, and so has a key of its own. */
export function resultKey(planKey: string, earlier: boolean): string {
  return earlier ? `${planKey}-earlier` : planKey;
}

/** Two models with the same settings share a result, so an answer about one of them names the model too. */
export function modelKey({ model, key }: Fitted): string {
  return `${model.id} ${key}`;
}

export function currentKeys({ keys, results }: Snapshot): string[] {
  return [...Object.values(keys), ...results.map(modelKey)];
}

function resultOf(
  { key: planKey, model }: PlannedModel,
  result: Result,
  previous?: Snapshot,
): Pick<Fitted, 'key' | 'result' | 'unshifted'> {
  const plain = { key: resultKey(planKey, isEarlierVersion(result.fit)), result };
  if (!model.recalibration) return plain;
  const key = hashOf(plain.key, model.recalibration);
  const known = previous?.results.find((one) => one.key === key && one.unshifted?.result === result);
  return { key, result: known?.result ?? recalibrate(result, model.recalibration), unshifted: plain };
}

/** Scoring reads every scored row, so scores are taken over from `previous` where they still hold. */
export function takeSnapshot(
  { table, work, task, models }: Plan,
  fits: Fits,
  checks: JobState<Warning[]> | undefined,
  previous?: Snapshot,
): Snapshot {
  const { cutoff, cutoffRule, threshold } = work.task;
  const decision = hashOf('decision', cutoff, cutoffRule, threshold);
  const scored = previous?.keys.decision === decision ? previous.results : [];

  const results = models.flatMap((planned): Fitted[] => {
    const fitted = task.dataset.ok && fits.result(planned);
    if (!fitted) return [];
    const own = resultOf(planned, fitted, previous);
    const { result } = own;
    const known = scored.find((fitted) => fitted.result === result);
    const rule = known?.rule ?? resolveDecision(result, work.task);
    const evaluation = known?.evaluation ?? evaluate(result.scored, result.ranking, rule);
    const others = fits.drawn(planned).map(({ curve, curveName }) => ({ ...curve, name: curveName }));
    const { model, curveName: ownName } = planned;
    const members = planned.members?.map((member) => member.model) ?? [];

    return [
      { model, members, kind: findModel(model.kind), ...own, rule, evaluation, overlay: { ownName, others } },
    ];
  });

  const checking = checks?.is === 'running';
  const warnings = [...(checks?.is === 'done' ? checks.value : []), ...task.summary.warnings];
  const { preset, sections, without } = work.report;
  return {
    table,
    work,
    dataset: task.dataset.ok ? task.dataset.value : null,
    taskSummary: { ...task.summary, checking, warnings },
    results,
    keys: {
      table: table.key,
      task: task.key,
      decision,
      results: hashOf('results', results.map(modelKey)),
      ranking: hashOf(
        'ranking',
        decision,
        work.rankBy,
        work.models.map(({ id, name }) => [id, name]),
      ),
      overlays: hashOf(
        'overlays',
        models.flatMap((planned) => fits.drawn(planned).map(({ key }) => [planned.model.id, key])),
      ),
      checks: hashOf('checks', checks?.is),
      work: hashOf('work', task.key, decision, {
        ...work,
        task: null,
        report: { preset, sections, without },
      }),
    },
  };
}

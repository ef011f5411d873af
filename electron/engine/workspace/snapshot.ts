import type { Warning } from '@shared/core/problem';
import { resolveDecision } from '@shared/metrics/cutoff';
import { evaluate } from '@shared/metrics/metrics';
import { findModel } from '@shared/models/registry';
import { isEarlierVersion } from '@shared/pipeline/pipeline';
import type { Fitted, Snapshot } from '@shared/queries/query';
import { Fits } from './fits';
import type { JobState } from './job-cache';
import { hashOf, type Plan } from './plan';

/** An earlier version's result is another than the one that its plan would give now. */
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
    const result = task.dataset.ok && fits.result(planned);
    if (!result) return [];
    const known = scored.find((fitted) => fitted.result === result);
    const rule = known?.rule ?? resolveDecision(result, work.task);
    const evaluation = known?.evaluation ?? evaluate(result.scored, result.ranking, rule);
    const others = fits.drawn(planned).map(({ curve, curveName }) => ({ ...curve, name: curveName }));
    const { model, curveName: ownName } = planned;
    const key = resultKey(planned.key, isEarlierVersion(result.fit));
    return [
      { model, kind: findModel(model.kind), key, result, rule, evaluation, overlay: { ownName, others } },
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

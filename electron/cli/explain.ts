import { formatFixed, quote, sentences } from '@shared/core/format';
import type { Decisions } from '@shared/explain/decisions';
import type { Direction, Effect } from '@shared/explain/effects';
import type { Segment } from '@shared/explain/segments';
import type { DecisionsView } from '@shared/present/explain/decisions';
import { viewDrivers } from '@shared/present/explain/drivers';
import type { SegmentsView } from '@shared/present/explain/segments';
import { QUERIES } from '@shared/queries/registry';
import { namesOf } from '@shared/table/table';
import { openFitted } from './fitted';
import { matchName } from './names';
import { paragraphs, printable, printGrid, type Printed } from './text';

export interface ExplainFlags {
  model?: string;
  by?: string;
}

export type PrintedSegment = Pick<Segment, 'level' | 'rows' | 'metrics' | 'servedWorse'>;

interface PrintedSet {
  feature: string;
  importance: number;
  interval: [number, number];
  direction: Direction | null;
  /** The features that were shuffled with it, since they say much the same. */
  with: string[];
}

/** What `explain --json` prints. docs/command-line.md promises these fields. */
export interface ExplainOutput {
  model: string;
  name: string;
  scoredOn: 'training' | 'held-out';
  drivers: PrintedSet[];
  /** The features that are no drivers. */
  others: PrintedSet[];
  effects: Pick<Effect, 'feature' | 'class' | 'at' | 'probability' | 'band'>[];
  /** With `--by`. */
  segments?: PrintedSegment[];
  /** With two classes. */
  decisions?: Omit<Decisions, 'percentiles' | 'netBenefit'> & { cutoff: number };
}

function printedDecisions(decisions: Decisions, cutoff: number): ExplainOutput['decisions'] {
  const { rows, positives, negatives, acted, earnings, auc, sensitivity, specificity, ks, calibration } =
    decisions;
  const area = auc && { value: auc.value, interval: auc.interval };
  return {
    cutoff,
    rows,
    positives,
    negatives,
    acted,
    earnings,
    auc: area,
    sensitivity,
    specificity,
    ks,
    calibration,
  };
}

function printDecisions({ headline, details, earnings, deciles, scores }: DecisionsView): string[] {
  return [
    printable(sentences(headline, details)),
    ...[earnings ?? [], deciles, scores].flat().map((grid) => printGrid(grid)),
  ];
}

export function printedSegment({ level, rows, metrics, servedWorse }: Segment): PrintedSegment {
  return { level, rows, metrics, servedWorse };
}

export function printSegments({ grid, caption, warnings, gaps, summary }: SegmentsView): string[] {
  return [printGrid(grid, caption), ...[...warnings, gaps, summary].filter(Boolean).map(printable)];
}

export async function explain(projectPath: string, flags: ExplainFlags): Promise<Printed<ExplainOutput>> {
  const { context, fitted } = await openFitted(projectPath, flags.model);
  const model = fitted.model.id;
  const columns = namesOf(context.table.prepared);
  const segments =
    flags.by === undefined
      ? null
      : await context.ask(QUERIES.segments, { model, column: matchName(flags.by, columns) });
  const decisions = await context.ask(QUERIES.decisions, { model });
  const importance = await context.ask(QUERIES.importance, { model });
  const features = importance?.sets.flatMap((set) => set.features) ?? [];
  const effects = (await context.ask(QUERIES.effects, { model, features })) ?? [];
  if (!importance) throw new Error('A fitted model has an importance');
  const listed = (drivers: boolean): PrintedSet[] =>
    importance.sets
      .filter(({ isDriver }) => isDriver === drivers)
      .flatMap((set) =>
        set.features.map((feature) => ({
          feature,
          importance: set.rise,
          interval: set.interval,
          direction: effects.find((effect) => effect.feature === feature)?.direction ?? null,
          with: set.features.filter((other) => other !== feature),
        })),
      );
  const json = {
    model: fitted.kind.id,
    name: fitted.model.name,
    scoredOn: fitted.result.basis,
    drivers: listed(true),
    others: listed(false),
    effects: effects.map(({ feature, class: name, at, probability, band }) => ({
      feature,
      class: name,
      at,
      probability,
      band,
    })),
    segments: segments?.numbers.map(printedSegment),
    decisions: decisions ? printedDecisions(decisions.numbers, decisions.cutoff) : undefined,
  };
  const { drivers, unsure, rest, caption } = viewDrivers(
    importance,
    effects,
    context.work.task,
    context.table.prepared.lineage,
  );
  const lines = [...drivers, ...unsure].flatMap(({ features, rise, interval, isDriver, sentence, notes }) => {
    const name = features.join(', ') + (isDriver ? '' : ' (unsure)');
    const [low, high] = interval.map((end) => formatFixed(end));
    return [
      `${name}: ${formatFixed(rise)} (${low} to ${high})`,
      ...[sentence, ...notes].map((line) => `  ${line}`),
    ];
  });
  const text = (): string =>
    paragraphs(
      printable(
        `The drivers of ${quote(json.name)}${drivers.length > 0 ? ', with their importance:' : ': none is clear.'}`,
      ),
      lines.map(printable).join('\n'),
      printable(rest),
      caption,
      ...(decisions ? printDecisions(decisions.view) : []),
      ...(segments ? printSegments(segments.view) : []),
    );
  return { json, text };
}

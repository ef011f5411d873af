import { formatFixed, quote } from '@shared/core/format';
import type { Direction, Effect } from '@shared/explain/effects';
import { viewDrivers } from '@shared/present/explain/drivers';
import { QUERIES } from '@shared/queries/registry';
import { openFitted } from './fitted';
import { paragraphs, printable, type Printed } from './text';

export interface ExplainFlags {
  model?: string;
}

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
  /** The features that have no clear part. */
  others: PrintedSet[];
  effects: Pick<Effect, 'feature' | 'class' | 'at' | 'probability' | 'band'>[];
}

export async function explain(projectPath: string, flags: ExplainFlags): Promise<Printed<ExplainOutput>> {
  const { context, fitted } = await openFitted(projectPath, flags.model);
  const model = fitted.model.id;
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
  };
  const { drivers, rest, caption } = viewDrivers(importance, effects, context.work.task);
  const lines = drivers.flatMap(({ features, rise, interval, sentence, notes }) => [
    `${features.join(', ')}: ${formatFixed(rise)} (${interval.map((end) => formatFixed(end)).join(' to ')})`,
    ...[sentence, ...notes].map((line) => `  ${line}`),
  ]);
  const text = (): string =>
    paragraphs(
      printable(
        `The drivers of ${quote(json.name)}${drivers.length > 0 ? ', with their importance:' : ': none is clear.'}`,
      ),
      lines.map(printable).join('\n'),
      printable(rest),
      caption,
    );
  return { json, text };
}

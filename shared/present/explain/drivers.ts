import { greatest, maxIndex, minIndex, sort } from 'd3-array';
import { formatCount, plural, quote, quoteList } from '../../core/format';
import { spanOfCurve, type Effect } from '../../explain/effects';
import type { Importance, ImportantSet } from '../../explain/importance';
import { formatValue } from '../../explore/bands';
import { MISSING_LEVEL } from '../../preprocess/coding';
import type { Figure } from '../figures/figure';
import { formatChance, nameClass, type Subject } from './chance';
import { effectFigure } from './effect-figures';

export interface DriverView extends Omit<ImportantSet, 'isDriver'> {
  /** How the model's probability follows the first of the features. */
  sentence: string;
  /** On a set, and on a trend that the model turns round. */
  notes: string[];
}

export interface DriversView {
  drivers: DriverView[];
  /** Of the features that the drivers lead with, in their order. */
  figures: Figure[];
  /** On the features that are not listed; empty where there are none. */
  rest: string;
  caption: string;
}

const MOST_SHOWN = 10;
const MOST_OF_SET = 3;
/** In probability, and as a ratio. A feature that moves it less acts only together with others. */
const LEAST_SPAN = 0.01;
const LEAST_RATIO = 1.2;

function shownSets({ sets }: Importance): ImportantSet[] {
  return sets.filter(({ isDriver }) => isDriver).slice(0, MOST_SHOWN);
}

/** Those whose effects `viewDrivers` needs. */
export function drivingFeatures(importance: Importance): string[] {
  return shownSets(importance).flatMap(({ features }) => features.slice(0, MOST_OF_SET));
}

/** It says what the model predicts, and never that the feature is a cause. */
export function describeEffect(effect: Effect, subject: Subject): string {
  const { at, probability, direction } = effect;
  const [chance, feature] = [`The chance of ${nameClass(effect.class, subject)}`, quote(effect.feature)];
  const [lowest, highest] = [minIndex(probability), maxIndex(probability)];
  if (spanOfCurve(probability) < LEAST_SPAN && probability[highest] < LEAST_RATIO * probability[lowest])
    return `${chance} hardly changes with ${feature} on average, so it acts only together with other features.`;
  const percent = (point: number): string => formatChance(probability[point]);
  const value = (point: number): string => {
    const own = at[point];
    if (typeof own === 'number') return formatValue(effect, own);
    return own === MISSING_LEVEL ? 'missing' : quote(own);
  };
  if ((direction === 'rises' || direction === 'falls') && at.length > 2)
    return `${chance} ${direction} from ${percent(0)} to ${percent(at.length - 1)} as ${feature} goes from ${value(0)} to ${value(at.length - 1)}.`;
  const [peaks, dips] = direction === 'varies' ? ['peaks at', 'is lowest, '] : ['is', ''];
  return `${chance} ${peaks} ${percent(highest)} where ${feature} is ${value(highest)}, and ${dips}${percent(lowest)}${dips && ','} where it is ${value(lowest)}.`;
}

function describeContradiction({ feature, direction, contradicted }: Effect): string[] {
  if (!contradicted) return [];
  const name = quote(feature);
  const clash = direction
    ? `The plain rate ${direction === 'rises' ? 'falls' : 'rises'} with ${name}, but the model’s chance ${direction}`
    : `The plain rates put the levels of ${name} the other way round`;
  const others = contradicted.because === null ? 'the other features' : quote(contradicted.because);
  return [`${clash}: the model compares rows that are alike in ${others}.`];
}

/** The member that says most for its set: one that agrees with the plain trend, and moves the probability most. */
function leadOf(effects: Effect[]): Effect | undefined {
  return greatest(
    effects,
    ({ probability, contradicted }) => spanOfCurve(probability) - Number(contradicted !== undefined),
  );
}

function describeRest({ sets, total }: Importance, shown: ImportantSet[]): string {
  const weaker = sets
    .filter((set) => set.isDriver && !shown.includes(set))
    .flatMap(({ features }) => features);
  const unclear = sets.filter(({ isDriver }) => !isDriver).flatMap(({ features }) => features);
  const untried = total - sets.flatMap(({ features }) => features).length;
  return [
    weaker.length > 0 && `Weaker drivers: ${quoteList(weaker, 8)}.`,
    unclear.length > 0 && `No clear part in the predictions: ${quoteList(unclear, 8)}.`,
    untried > 0 && `${plural(untried, 'weaker feature was', 'weaker features were')} tried only in batches.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function captionOf({ rows: { shuffled, scored, basis } }: Importance): string {
  const rows = `${shuffled < scored ? `${formatCount(shuffled)} of ` : ''}the ${plural(scored, `${basis} row`)}`;
  const flattered =
    basis === 'training' ? ' On training rows, a model that memorises makes noise look important.' : '';
  return `Importance is the rise in log-loss when a feature is shuffled among ${rows}, with its 95% interval.${flattered} The chances are the model’s, with the other features as they are. They do not show that a feature is a cause.`;
}

export function viewDrivers(importance: Importance, effects: Effect[], subject: Subject): DriversView {
  const shown = shownSets(importance);
  const led = shown.map((set) => {
    const own = effects.filter(({ feature }) => set.features.includes(feature));
    return { set, own, lead: leadOf(own) };
  });
  return {
    drivers: led.map(({ set: { features, rise, interval }, own, lead }) => ({
      features: sort(features, (name) => Number(name !== lead?.feature)),
      rise,
      interval,
      sentence: lead
        ? describeEffect(lead, subject)
        : `${quote(features[0])} matters in few rows, or by its gaps.`,
      notes: [
        ...(features.length > 1
          ? [`${quoteList(features, 3)} say much the same, and are judged together.`]
          : []),
        ...own.flatMap(describeContradiction),
      ],
    })),
    figures: led.flatMap(({ lead }) => (lead ? effectFigure(lead, subject) : [])),
    rest: describeRest(importance, shown),
    caption: captionOf(importance),
  };
}

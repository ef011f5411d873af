import { greatest, least, range, sort, sum } from 'd3-array';
import { formatCount, plural, quote, quoteList, sentences } from '../../core/format';
import { spanOfCurve, type Effect } from '../../explain/effects';
import type { Importance, ImportantSet } from '../../explain/importance';
import { formatValue } from '../../explore/bands';
import { OTHER_LEVEL } from '../../preprocess/coding';
import type { Lineage } from '../../table/table';
import type { Figure } from '../figures/figure';
import { formatChance, listChances, nameClass, nameLevel, type Subject } from './chance';
import { describeLeftOut, effectFigure } from './effect-figures';

export interface DriverView extends Omit<ImportantSet, 'matters'> {
  /** How the model's probability follows the first of the features. */
  sentence: string;
  /** On a formula's inputs, on a set, on levels that are left out, and on a trend that the model turns round. */
  notes: string[];
}

export interface DriversView {
  drivers: DriverView[];
  /** The strongest of the other features, whose importance may be luck. */
  unsure: DriverView[];
  /** Of the features that all of those lead with, in their order. */
  figures: Figure[];
  /** On the features that are not listed; empty where there are none. */
  rest: string;
  caption: string;
}

const MOST_DRIVERS = 10;
/** Unsure features fill the list up to so many. */
const USUAL_LENGTH = 8;
const MOST_OF_SET = 3;
/** In probability, and as a ratio. */
const LEAST_SPAN = 0.01;
const LEAST_RATIO = 1.2;

/** A sentence quotes a level that has this share of the rows, or so many of them. */
const [QUOTED_SHARE, QUOTED_ROWS] = [0.05, 200];

function shownSets({ sets }: Importance): ImportantSet[] {
  const drivers = sets.filter(({ isDriver }) => isDriver).slice(0, MOST_DRIVERS);
  // A model with no driver still shows what it leans on most.
  const unsure = sets.filter(
    ({ isDriver, matters, rise }) => !isDriver && (matters || (drivers.length === 0 && rise > 0)),
  );
  return [...drivers, ...unsure.slice(0, Math.max(0, USUAL_LENGTH - drivers.length))];
}

/** Those whose effects `viewDrivers` needs. */
export function shownFeatures(importance: Importance): string[] {
  return shownSets(importance).flatMap(({ features }) => features.slice(0, MOST_OF_SET));
}

/** Those that a sentence may quote. Of a category: the two commonest levels, and any other that is not small. */
function quotablePoints({ at, direction, observed }: Effect): number[] {
  if (direction !== null) return range(at.length);
  const enough = Math.min(QUOTED_ROWS, QUOTED_SHARE * sum(observed, ({ rows }) => rows));
  return range(at.length).filter(
    (point) => point < 2 || observed.some(({ name, rows }) => name === at[point] && rows >= enough),
  );
}

/** It says what the model predicts, and never that the feature is a cause. */
export function describeEffect(effect: Effect, subject: Subject): string {
  const { at, probability, direction } = effect;
  const [chance, feature] = [`The chance of ${nameClass(effect.class, subject)}`, quote(effect.feature)];
  const points = quotablePoints(effect);
  const [lowest, highest] = [least, greatest].map(
    (pick) => pick(points, (point: number) => probability[point]) ?? 0,
  );
  const [low, high] = [probability[lowest], probability[highest]];
  if (high - low < LEAST_SPAN && high < LEAST_RATIO * low)
    return `${chance} hardly changes with ${feature} on average. Any part that it plays is in few rows, ${subject.classes.length > 2 ? 'in other classes, ' : ''}or together with other features.`;
  const percent = (point: number): string => formatChance(probability[point]);
  const value = (point: number): string => {
    const own = at[point];
    return typeof own === 'number' ? formatValue(effect, own) : nameLevel(own);
  };
  if (direction === 'varies')
    return `${chance} peaks at ${percent(highest)} where ${feature} is ${value(highest)}, and is lowest, ${percent(lowest)}, where it is ${value(lowest)}.`;
  if (direction !== null && at.length > 2)
    return `${chance} ${direction} from ${percent(0)} to ${percent(at.length - 1)} as ${feature} goes from ${value(0)} to ${value(at.length - 1)}.`;
  // The two commonest levels are the contrast that holds for most rows.
  const quoted = sort(new Set([highest, lowest, 0, 1]), (point) => -probability[point]);
  const chances = quoted.map((point) => ({ chance: probability[point], value: value(point) }));
  return `${chance} is ${listChances(effect.feature, chances)}.`;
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

/** A real change in a feature would change what a formula makes of it too. */
function describeDerived({ feature }: Effect, lineage: Lineage[], { sets }: Importance): string {
  const derived = lineage
    .filter(
      ({ name, sources }) =>
        sources.includes(feature) && sets.some(({ features }) => features.includes(name)),
    )
    .map(({ name }) => name);
  if (derived.length === 0) return '';
  return `That leaves out what ${quote(feature)} does through ${quoteList(derived, 3)}, which ${derived.length === 1 ? 'is' : 'are'} computed from it.`;
}

/** The member that says most for its set: one that agrees with the plain trend, and moves the probability most. */
function leadOf(effects: Effect[]): Effect | undefined {
  return greatest(
    effects,
    ({ probability, contradicted }) => spanOfCurve(probability) - Number(contradicted !== undefined),
  );
}

function describeRest({ sets, total }: Importance, shown: ImportantSet[]): string {
  const unlisted = (test: (set: ImportantSet) => boolean): string[] =>
    sets.filter((set) => !shown.includes(set) && test(set)).flatMap(({ features }) => features);
  const weaker = unlisted(({ isDriver }) => isDriver);
  const unsure = unlisted(({ isDriver, matters }) => matters && !isDriver);
  const slight = unlisted(({ matters }) => !matters);
  const untried = total - sets.flatMap(({ features }) => features).length;
  return sentences(
    weaker.length > 0 && `Weaker drivers: ${quoteList(weaker, 8)}.`,
    unsure.length > 0 && `Weaker, and unsure: ${quoteList(unsure, 8)}.`,
    slight.length > 0 &&
      `${plural(slight.length, 'feature adds', 'features add')} little to the predictions, given the others: ${quoteList(slight, 8)}. Such a feature can still be clearly related to the outcome.`,
    untried > 0 && `${plural(untried, 'weaker feature was', 'weaker features were')} tried only in batches.`,
  );
}

function captionOf({ rows: { shuffled, scored, basis } }: Importance, shown: ImportantSet[]): string {
  const rows = `${shuffled < scored ? `${formatCount(shuffled)} of ` : ''}the ${plural(scored, `${basis} row`)}`;
  return sentences(
    `Importance is the rise in log-loss when a feature is shuffled among ${rows}, with its 95% interval.`,
    shown.some(({ isDriver }) => !isDriver) &&
      'An unsure feature may well matter, but these rows are too few to rule out luck among so many features.',
    basis === 'training' && 'On training rows, a model that memorises makes noise look important.',
    'The chances are the model’s, with the other features as they are. They do not show that a feature is a cause.',
  );
}

export function viewDrivers(
  importance: Importance,
  effects: Effect[],
  subject: Subject,
  lineage: Lineage[] = [],
): DriversView {
  const shown = shownSets(importance);
  const led = shown.map((set) => {
    const own = effects.filter(({ feature }) => set.features.includes(feature));
    return { set, own, lead: leadOf(own) };
  });
  const views = led.map(({ set: { features, rise, interval, isDriver }, own, lead }) => ({
    features: sort(features, (name) => Number(name !== lead?.feature)),
    rise,
    interval,
    isDriver,
    sentence: lead
      ? describeEffect(lead, subject)
      : `Any part that ${quote(features[0])} plays is in few rows, or by its gaps.`,
    notes: [
      lead ? describeDerived(lead, lineage, importance) : '',
      features.length > 1 ? `${quoteList(features, 3)} say much the same, and are judged together.` : '',
      // Levels of a few rows are not missed, but those beyond the commonest may be.
      lead?.observed.some(({ name }) => name === OTHER_LEVEL) ? describeLeftOut(lead) : '',
      ...own.flatMap(describeContradiction),
    ].filter(Boolean),
  }));
  return {
    drivers: views.filter(({ isDriver }) => isDriver),
    unsure: views.filter(({ isDriver }) => !isDriver),
    figures: led.flatMap(({ set, lead }) =>
      lead
        ? { ...effectFigure(lead, subject), title: `${lead.feature}${set.isDriver ? '' : ' (unsure)'}` }
        : [],
    ),
    rest: describeRest(importance, shown),
    caption: captionOf(importance, shown),
  };
}

import { isCoded, type Coding } from '../../preprocess/coding';
import type { Encoding } from '../../preprocess/design/encoding';
import { levelTerms, type EncodedTerm, type Factor } from '../../preprocess/design/term';
import { formatDate } from '../../table/table';
import { blocksOf, interactionsOf } from './blocks';
import { factorsOf } from './centring';

/** What an odds ratio compares in one feature. An interaction has two. */
export type Side = { feature: string } &
  /** A null baseline is an average level. */
  (
    | { is: 'level'; level: string; baseline: string | null }
    /** `unit` is the step that is shown unless the user has set another. */
    | { is: 'number'; unit: number; date: boolean }
    | { is: 'curve' }
  );

/** A term as a reader meets it. */
export interface TermMeaning {
  term: string;
  /** The feature, the interaction or the indicator of gaps that it belongs to. */
  block: string;
  sides: Side[];
  /** Of a main effect inside interactions: the values of the other features at which it holds. */
  where: { feature: string; value: string }[];
  /** Its standard deviation over the training rows. */
  scale: number;
}

/** A power of ten near the spread, where a step of 1 is slight beside it or longer than the whole range. */
export function defaultUnit(scale: number, [low, high]: [number, number]): number {
  return scale >= 10 || high - low < 1 ? Number(`1e${Math.floor(Math.log10(scale))}`) : 1;
}

/** `dates` names the features that are dates, and `origins` has those that interactions do not measure from 0. */
export function meaningsOf(
  { terms, codings }: Encoding,
  dates: Set<string>,
  origins: Map<string, number>,
): TermMeaning[] {
  const write = (feature: string, value: number): string =>
    dates.has(feature) ? formatDate(Math.ceil(value)) : String(Number(value.toPrecision(12)));
  const factors = terms.filter(({ gapsOf }) => !gapsOf).flatMap(factorsOf);

  /** Where all of the feature's factors are 0. */
  const baselineOf = ({ feature, source, spline, band }: Factor): string => {
    const coding = codings[source];
    if (coding.kind === 'levels') return coding.groups[0];
    if (!band) return write(feature, spline?.knots[0] ?? origins.get(feature) ?? 0);
    const cuts = factors.flatMap((other) => (other.source === source && other.band ? other.band[0] : []));
    return `under ${write(feature, Math.min(...cuts))}`;
  };
  const sideOf = (factor: Factor): Side => {
    const { feature, source, group, spline, band } = factor;
    const coding = codings[source];
    if (spline) return { feature, is: 'curve' };
    if (coding.kind === 'levels')
      return { feature, is: 'level', level: coding.groups[group ?? 0], baseline: baselineOf(factor) };
    if (band) {
      const upper = band[1] === null ? 'or more' : `to under ${write(feature, band[1])}`;
      return {
        feature,
        is: 'level',
        level: `${write(feature, band[0])} ${upper}`,
        baseline: baselineOf(factor),
      };
    }
    const main = terms.find((term) => term.source === source && !term.factors && !term.gapsOf);
    return {
      feature,
      is: 'number',
      unit: main ? defaultUnit(main.scale, coding.range) : 1,
      date: dates.has(feature),
    };
  };
  const sidesOf = (term: EncodedTerm): Side[] =>
    term.gapsOf
      ? [{ feature: term.feature, is: 'level', level: 'missing', baseline: 'present' }]
      : factorsOf(term).map(sideOf);

  const blocks = blocksOf(terms);
  const inMatrix = blocks.flatMap((block) => {
    const where = interactionsOf(block, blocks)
      .flatMap(({ columns }) => factorsOf(terms[columns[0]]))
      .filter(({ feature }) => feature !== block.features[0])
      .map((factor) => ({ feature: factor.feature, value: baselineOf(factor) }));
    return block.columns.map((column) => {
      const term = terms[column];
      return { term: term.name, block: block.name, sides: sidesOf(term), where, scale: term.scale };
    });
  });
  return [...inMatrix, ...codedMeanings(codings)];
}

function codedMeanings(codings: Coding[]): TermMeaning[] {
  return codings.filter(isCoded).flatMap((coding) =>
    levelTerms(coding).map(({ name, feature, scale }, group) => ({
      term: name,
      block: feature,
      sides: [{ feature, is: 'level', level: coding.groups[group], baseline: null }],
      where: [],
      scale,
    })),
  );
}

import { range } from 'd3-array';
import { allOf, anyOf, call, ifBlank, isAmong, isBlank, lookup } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import { groupExpression } from '../expressions';
import { binOfGroup, type Binning } from './binning';

/** Stands for a gap, below or above every edge. */
const BEYOND = 1e307;

/** Gives the condition for a row to lie in one of a column's bins that pass. Those of a number, gaps apart, come first. */
export type BinTest = (passes: (bin: number) => boolean) => Exact;

function numberTest(feature: string, x: Exact, edges: Float64Array, stages: Stages): BinTest {
  const low = stages.add(`${feature}: a gap as lowest`, ifBlank(x, -BEYOND));
  const high = stages.add(`${feature}: a gap as highest`, ifBlank(x, BEYOND));
  return (passes) => {
    let last = 0;
    while (last <= edges.length && passes(last + 1)) last++;
    if (last === 0) return passes(0) ? isBlank(x) : anyOf();
    if (last > edges.length) return passes(0) ? allOf() : call('not', isBlank(x));
    return call('<=', passes(0) ? low : high, edges[last - 1]);
  };
}

/** As `binnedColumns.apply`, with a test for each column. */
export function binExpressions({ codings, columns }: Binning, features: Exact[], stages: Stages): BinTest[] {
  const cells = codings.map((coding, source) =>
    coding.kind === 'levels'
      ? groupExpression(coding, features[source], stages)
      : stages.add(
          coding.feature,
          coding.fill === null ? features[source] : ifBlank(features[source], coding.fill),
        ),
  );
  return columns.map((column): BinTest => {
    const [coding, cell] = [codings[column.source], cells[column.source]];
    if (coding.kind === 'number')
      return numberTest(coding.feature, cell, column.edges ?? new Float64Array(0), stages);
    const groups = range(-1, coding.groups.length);
    if (!column.edges)
      return (passes) =>
        isAmong(
          cell,
          groups.filter((group) => passes(binOfGroup(column, group))),
        );
    const bins = groups.map((group) => [group, binOfGroup(column, group)] as const);
    const bin = stages.add(
      `${coding.feature}: rank of its share`,
      lookup(cell, bins, binOfGroup(column, -1)),
    );
    const ranks = range(1, column.edges.length + 2);
    return (passes) => call('<=', bin, ranks.findLast(passes) ?? 0);
  });
}

import {
  below,
  choose,
  equals,
  ifBlank,
  isBlank,
  lookup,
  minus,
  over,
  piecewise,
  plus,
  times,
} from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import { isCoded } from '../coding';
import { groupExpression } from '../expressions';
import { fillExpressions } from '../gaps/expressions';
import type { Encoding } from './encoding';
import type { Factor } from './term';

/** A column of the design matrix, which holds (value - center) / scale, or a coded level. */
export interface TermExpression {
  center: number;
  scale: number;
  value: Exact;
  /** Of a category's indicator: the category, and the group that it marks. */
  marks?: { category: Exact; group: number };
}

function factorExpression({ group, spline, band }: Factor, x: Exact): Exact {
  if (group !== null) return choose(equals(x, group), 1, 0);
  if (band)
    return band[1] === null ? choose(below(x, band[0]), 0, 1) : piecewise(x, [band[0], band[1]], [0, 1, 0]);
  if (!spline) return x;
  const pieces = spline.pieces.map(([a, b, c, d], piece) => {
    const t = minus(x, spline.knots[Math.max(0, piece - 1)]);
    return plus(a, times(t, plus(b, times(t, plus(c, times(d, t))))));
  });
  return piecewise(x, spline.knots, pieces);
}

function indicator(category: Exact, group: number): Pick<TermExpression, 'value' | 'marks'> {
  return { value: choose(equals(category, group), 1, 0), marks: { category, group } };
}

/** As `codedDesign.apply`: the matrix's terms, and then the coded levels. */
export function designExpressions(
  { codings, terms, regression }: Encoding,
  features: Exact[],
  stages: Stages,
): TermExpression[] {
  const cells = codings.map((coding, source) =>
    coding.kind === 'levels' ? groupExpression(coding, features[source], stages) : features[source],
  );
  const fills = regression && fillExpressions(regression, codings, cells, stages);
  const filled = codings.map((coding, source) =>
    coding.kind === 'levels'
      ? cells[source]
      : stages.add(
          `${coding.feature}: filled`,
          ifBlank(cells[source], fills?.get(source) ?? coding.fill ?? NaN),
        ),
  );

  const dense = terms.map(({ name, source, group, center, scale, factors, gapsOf }): TermExpression => {
    if (factors) {
      const product = factors.map((factor) => factorExpression(factor, filled[factor.source])).reduce(times);
      return { center, scale, value: stages.add(name, product) };
    }
    if (gapsOf) {
      const gaps = plus(...gapsOf.map((own) => choose(isBlank(cells[own]), 1, 0)));
      return { center, scale, value: stages.add(name, gapsOf.length > 1 ? over(gaps, gapsOf.length) : gaps) };
    }
    return {
      center,
      scale,
      ...(group === null ? { value: filled[source] } : indicator(cells[source], group)),
    };
  });
  const coded = codings.flatMap((coding, source) =>
    isCoded(coding)
      ? coding.groups.map((_, group) => ({ center: 0, scale: 1, ...indicator(cells[source], group) }))
      : [],
  );
  return [...dense, ...coded];
}

/** The intercept plus each standardised term times its slope. A category's levels become one lookup. */
export function scoreExpression(
  intercept: number,
  slopes: ArrayLike<number>,
  terms: TermExpression[],
): Exact {
  const effects = new Map<Exact, Map<number, number>>();
  let constant = intercept;
  const products = terms.flatMap(({ center, scale, value, marks }, at) => {
    const slope = slopes[at] / scale;
    if (!marks) return times(slope, minus(value, center));
    constant -= slope * center;
    effects.set(
      marks.category,
      (effects.get(marks.category) ?? new Map<number, number>()).set(marks.group, slope),
    );
    return [];
  });
  return plus(
    constant,
    ...products,
    ...Array.from(effects, ([category, pairs]) => lookup(category, pairs, 0)),
  );
}

import { formatList, quote, sentences } from '../core/format';
import type { Normals } from '../models/normal/normals';
import { GROUP_SPREAD, type Coefficients, type Parts } from '../models/parts';

function weightsGlossary({ rows, against }: Coefficients): string {
  if (against === null)
    return 'term[class] is the change in that class’s score for one more unit of the term, in the file’s own units. Each term’s weights sum to zero over the classes.';
  return `Each parameter is the change in the log-odds of ${quote(rows[0].class)} against ${quote(against)} for one more unit of its term, in the file’s own units.`;
}

function meansGlossary(names: string[], features: number, group: 'component' | 'class'): string {
  if (names.includes('sigma'))
    return `mu[k] is the mean of the features' sum in ${group} k, and sigma its standard deviation within a ${group}.`;
  const means = `mean[k, x] is the mean of feature x in ${group} k`;
  if (names.some((name) => name.startsWith('cor[')))
    return `${means}; sd and cor are the standard deviations and correlations within a ${group}.`;
  const unlisted = features > 1 ? ' (the correlations are sampled too, but are too many to list)' : '';
  return `${means}, and sd[x] its standard deviation within a ${group}${unlisted}.`;
}

function normalsGlossary({ features, classes, holdings }: Normals, names: string[]): string {
  const summed = names.includes('sigma');
  const numbered = classes.map((name, k) => `${k + 1} ${name}`);
  const unit = summed ? '' : ', in standard deviations of the data';
  return sentences(
    meansGlossary(names, features.length, holdings ? 'component' : 'class'),
    names.includes('weight[1]') && 'weight[k] is the share of rows in component k.',
    summed && !holdings && `The classes are ${formatList(numbered, 10)}.`,
    names.includes('tau') && `The class means scatter round centre with a spread of tau${unit}.`,
  );
}

/** What the names of a posterior's parameters stand for, in a sentence or two. */
export function glossaryOf({ posterior, normals, coefficients }: Parts): string {
  if (posterior && normals) return normalsGlossary(normals, posterior.draws.names);
  if (!coefficients) return '';
  return sentences(
    weightsGlossary(coefficients),
    posterior?.draws.names.includes(GROUP_SPREAD) &&
      `${GROUP_SPREAD} is the standard deviation of the groups’ own intercepts.`,
  );
}

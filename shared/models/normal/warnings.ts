import { formatNumber, quote, quoteList } from '../../core/format';
import type { Warning } from '../../core/problem';
import type { Term } from '../../preprocess/design/term';
import type { TrainingData } from '../model';
import type { Prior } from './prior';
import { USE_ALL, USE_SCALED } from './settings';
import type { Space } from './space';
import type { State } from './state';

/** A feature that spreads this many times less than another is lost in their sum. */
const UNLIKE_SCALES = 20;
/** A mean is pulled when the prior moves it by this many of its standard errors. */
const PULLED = 0.25;
const NO_SAY = 1e-6;
/** The variance is inflated when the prior supplies this share of it. */
const INFLATED = 0.1;

function leftOut(terms: Term[], why: string): string[] {
  const features = [...new Set(terms.map(({ feature }) => feature))];
  if (features.length === 0) return [];
  return [`${quoteList(features, 8)} ${features.length === 1 ? 'is' : 'are'} left out, because ${why}.`];
}

/** The indicators of gaps reach the model as factors, outside its space. */
function unusedTerms(terms: Term[], { columns }: Space): Term[] {
  return terms.filter(({ gapsOf }, column) => !gapsOf && !columns.includes(column));
}

export function unusedFeatures(terms: Term[], space: Space): string[] {
  return [...new Set(unusedTerms(terms, space).map(({ feature }) => feature))];
}

export function unusedWarnings(terms: Term[], space: Space): Warning[] {
  const unused = unusedTerms(terms, space);
  const ofKind = (kind: Term['kind']): Term[] => unused.filter((term) => term.kind === kind);
  const message = [
    ...leftOut(ofKind('indicator'), 'this model takes numbers only'),
    ...leftOut(
      ofKind('number'),
      'components would settle on the few values of such a feature and ignore the rest',
    ),
  ].join(' ');
  return message ? [{ code: 'features-unused', message }] : [];
}

export function sumWarnings({ terms, numbersSetAside }: TrainingData, { columns, shares }: Space): Warning[] {
  if (!shares) return [];
  const summed = columns.map((column) => terms[column]);
  const names = summed.map(({ name }) => name);
  const lacking = `The score is the sum of ${quoteList(names, 8)}, without ${quoteList(numbersSetAside, 8)}, which ${numbersSetAside.length === 1 ? 'is' : 'are'} set aside.`;
  const contents: Warning[] =
    numbersSetAside.length > 0 ? [{ code: 'sum-of-features', message: lacking, note: true }] : [];
  const bySpread = summed.toSorted((a, b) => a.scale - b.scale);
  const [narrowest, widest] = [bySpread[0], bySpread[bySpread.length - 1]];
  if (widest.scale < UNLIKE_SCALES * narrowest.scale) return contents;
  const message = `The features do not share a scale: ${quote(widest.name)} spreads ${formatNumber(widest.scale / narrowest.scale, 2)} times as widely as ${quote(narrowest.name)}, which is lost in their sum.`;
  return [{ code: 'unlike-scales', message, remedy: USE_ALL }, ...contents];
}

export function fixedPriorWarnings({ matrix }: TrainingData, prior: Prior, fitted: State): Warning[] {
  if (!prior.fixed) return [];
  const sd = fitted.root[0];
  // At the posterior mean the rows' pull, n (their mean - mu) / sd², balances the prior's.
  const pullsMeans = prior.centers.some((center, k) => {
    const rows = matrix.rows * fitted.weights[k];
    const pull = Math.abs(fitted.means[k] - center) / prior.width / prior.width;
    const error = sd / Math.sqrt(rows);
    // A prior far narrower than the standard error fixes the mean at its centre, where `pull` rounds to zero.
    return rows >= 1 && (error * pull > PULLED || prior.width < NO_SAY * error);
  });
  if (!pullsMeans && prior.scatter < INFLATED * matrix.rows * sd ** 2) return [];
  const message = pullsMeans
    ? 'The fixed priors expect means within about 20 of zero, and on this scale they pull the means away from the data.'
    : 'The fixed priors expect a standard deviation of about 1, and on this scale they make it wider than the data’s.';
  return [{ code: 'priors-pull', message, remedy: USE_SCALED }];
}

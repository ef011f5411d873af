import { groups as groupBy, sort } from 'd3-array';
import { formatFixed, formatList, quote } from '../../core/format';
import type { Warning } from '../../core/problem';
import type { Term } from '../../preprocess/design/term';
import { brantTests } from './brant';
import type { OrderedRows } from './likelihood';

const LEVEL = 0.05;
/** Of all the cuts' own fits together. */
export const MOST_CHECKED_PARAMETERS = 300;
const ADVICE = 'Compare this model with logistic regression, which gives each class slopes of its own';

function writeP(p: number): string {
  return p < 0.001 ? 'p < 0.001' : `p = ${formatFixed(p)}`;
}

function unchecked(reason: string): Warning {
  const message = `Proportional odds could not be tested, because ${reason}. ${ADVICE}.`;
  return { code: 'odds-unchecked', message, note: true };
}

/** A category's levels are tested together, and so are a curve's pieces. */
function effectOf({ feature, factors }: Term): string {
  return factors?.map((factor) => factor.feature).join(' × ') ?? feature;
}

export function checkProportionalOdds(
  rows: OrderedRows,
  terms: Term[],
  groups: Int32Array | null,
): Warning[] {
  if (rows.cuts < 2 || terms.length === 0) return [];
  if (rows.cuts * (terms.length + 1) > MOST_CHECKED_PARAMETERS)
    return [unchecked('there are too many terms and classes')];
  const all = [...terms.keys()];
  const effects = groupBy(all, (column) => effectOf(terms[column]));
  const [overall, ...own] = brantTests(rows, groups, [all, ...effects.map(([, columns]) => columns)]);
  if (!overall)
    return [unchecked(`some classes have too few ${groups ? 'rows or groups' : 'rows'} for these terms`)];

  const result = `Brant’s test: χ² = ${formatFixed(overall.statistic, 2)} on ${overall.df} degrees of freedom, ${writeP(overall.p)}`;
  if (overall.p >= LEVEL)
    return [
      {
        code: 'odds-proportional',
        message: `Nothing speaks against proportional odds (${result}).`,
        note: true,
      },
    ];
  const tested = effects.map(([name], at) => ({ name, p: own[at]?.p ?? 1 }));
  const failing = sort(
    tested.filter(({ p }) => p < LEVEL),
    ({ p }) => p,
  ).map(({ name, p }) => `${quote(name)} (${writeP(p)})`);
  const culprits = failing.length > 0 ? `It fails for ${formatList(failing)}.` : 'No one feature stands out.';
  const message = `One odds ratio does not hold at every cut between the classes (${result}). ${culprits} Check the order of the classes. ${ADVICE}; if that scores no better, the departure is too small to matter for prediction.`;
  return [{ code: 'odds-not-proportional', message }];
}

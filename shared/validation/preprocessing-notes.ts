import { formatList, quote, quoteList } from '../core/format';
import type { Warning } from '../core/problem';
import { OTHER_LEVEL } from '../preprocess/coding';
import { termsOf } from '../preprocess/design/encoding';
import type { Preprocessing } from '../preprocess/preprocessor';

const SET_ASIDE = [
  ['constant', 'never varies', 'never vary'],
  ['collinear', 'follows exactly from other features', 'follow exactly from other features'],
] as const;

function setAsideNotes(final: Preprocessing, folds: Preprocessing[]): Warning[] {
  return SET_ASIDE.flatMap(([code, one, many]) => {
    const counts = new Map<string, number>();
    for (const name of folds.flatMap((fold) => fold[code])) counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const name of final[code]) counts.delete(name);
    const names = [
      ...final[code].map(quote),
      ...Array.from(counts, ([name, count]) => `${quote(name)} (in ${count} of ${folds.length} folds)`),
    ];
    if (names.length === 0) return [];
    const message = `${formatList(names, 4)} ${names.length === 1 ? `${one}, and is` : `${many}, and are`} set aside.`;
    return [{ code, message, note: true }];
  });
}

function tickNote({ codings }: Preprocessing): Warning[] {
  const names = codings
    .filter((coding) => coding.kind === 'number' && coding.ticked && coding.fill !== null)
    .map(({ feature }) => feature);
  if (names.length === 0) return [];
  const holds = names.length === 1 ? 'holds' : 'each hold';
  const message = `${quoteList(names, 8)} ${holds} one value or a blank, so a blank counts as 0 (as 1 where that value is 0) and is not filled.`;
  return [{ code: 'blank-as-value', message, note: true }];
}

/** A fit that cannot tell most rows' levels apart is in doubt. */
function pooledNotes({ codings }: Preprocessing): Warning[] {
  const pooled = codings.flatMap((coding) =>
    coding.kind === 'levels' && coding.pooled ? { feature: coding.feature, share: coding.pooled } : [],
  );
  if (pooled.length === 0) return [];
  const largestFirst = pooled.toSorted((a, b) => b.share - a.share);
  const names = largestFirst.map(
    ({ feature, share }) =>
      `${quote(feature)} (${share < 0.01 ? 'under 1' : Math.round(100 * share)}% of the rows)`,
  );
  const message = `This model pools the rarer levels of ${formatList(names, 8)} as “${OTHER_LEVEL}”. Logistic regression at its default settings keeps every level.`;
  return [{ code: 'pooled-levels', message, ...(largestFirst[0].share <= 0.5 && { note: true }) }];
}

function bandsNote(final: Preprocessing): Warning[] {
  const factors = termsOf(final).flatMap((term) => term.factors ?? []);
  const names = [...new Set(factors.filter(({ band }) => band).map(({ feature }) => feature))];
  if (names.length === 0) return [];
  const message = `The cuts of ${quoteList(names)} were chosen by the target, in each fold anew. The held-out scores allow for that, but the bands’ intervals and p-values are too sure.`;
  return [{ code: 'learned-bands', message, note: true }];
}

/** What became of the features in the final fit, and of any others that only some folds set aside. */
export function preprocessingNotes(final: Preprocessing, folds: Preprocessing[]): Warning[] {
  return [...setAsideNotes(final, folds), ...tickNote(final), ...pooledNotes(final), ...bandsNote(final)];
}

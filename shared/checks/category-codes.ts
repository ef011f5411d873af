import { sum } from 'd3-array';
import { formatCount, quote } from '../core/format';
import type { Warning } from '../core/problem';
import { classesOf, distinctValues, type ColumnClasses } from '../table/classes';
import type { Column } from '../table/table';
import type { ClassedRows } from '../task/sample';
/** Whole numbers that name kinds, as a region of 1 to 4 does. Counts and ratings look alike, so it takes more to tell. */

/** The last word of a name, which says what the column holds: "home_region", but not "region_size". */
const KIND_WORD =
  /^(code|cd|id|type|kind|category|cat|group|status|region|state|province|county|country|district|city|zone|zip|zipcode|postcode|site|cent(re|er)|branch|department|dept|sector|industry|occupation|race|ethnicity|religion|nationality|language|marital|gender|sex|species|breed|brand|channel|method|reason|purpose|diagnosis|origin|weekday|season)$/;
/** These name a kind, or else an amount of it: years of school, stays in hospital. */
const KIND_OR_AMOUNT_WORD = /^(school|hospital|clinic|ward|store|job)$/;
const QUANTITY_WORD =
  /^(n|num|count|total|per|in|at|to|since|years|months|days|hours|rating|score|grade|rank)$/;
const FEWEST_ROWS_A_CODE = 5;
/** Without a telling name, only a short run from 0 or 1 is suspect. */
const MOST_UNNAMED_CODES = 12;
/** In standard errors; high, since every class of every column is tried. */
const CLEAR_MOVE = 3.5;

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

/** How often a share clearly rises or falls, each time against the move before. */
function countMoves(hits: number[], totals: number[]): number {
  const zScore = (from: number, to: number): number => {
    const pooled = (hits[from] + hits[to]) / (totals[from] + totals[to]);
    const error = Math.sqrt(pooled * (1 - pooled) * (1 / totals[from] + 1 / totals[to]));
    return (hits[to] / totals[to] - hits[from] / totals[from]) / error;
  };
  let [moves, direction] = [0, 0];
  for (let code = 1; code < totals.length; code++) {
    const z = zScore(code - 1, code);
    if (Math.abs(z) > CLEAR_MOVE && Math.sign(z) !== direction)
      [moves, direction] = [moves + 1, Math.sign(z)];
  }
  return moves;
}

/** Along a count or a rating a class's share may rise and then fall, but it hardly goes up, down and up again. */
function zigzags({ names, codes }: ColumnClasses, { rows, labels, classes }: ClassedRows): boolean {
  const hits = classes.map(() => names.map(() => 0));
  rows.forEach((row, at) => {
    if (codes[row] >= 0) hits[labels[at]][codes[row]]++;
  });
  const totals = names.map((_, code) => sum(hits, (ofClass) => ofClass[code]));
  return hits.some((ofClass) => countMoves(ofClass, totals) >= 3);
}

/** An amount starts at 0 or thins out towards an end, where the numbers of schools or clinics do neither. */
function looksLikeAmount({ names, counts }: ColumnClasses): boolean {
  const thinnerEnd = Math.min(sum(counts.slice(0, 2)), sum(counts.slice(-2)));
  return names[0] === '0' || thinnerEnd < sum(counts) / counts.length / 2;
}

/** Without `classed`, it goes by the column's name alone. */
export function findCategoryCodes(column: Column, classed?: ClassedRows): Warning | null {
  if (column.kind !== 'number') return null;
  const words = wordsOf(column.name);
  if (words.some((word) => QUANTITY_WORD.test(word))) return null;
  const word = words.at(-1) ?? '';
  const isTelling = KIND_WORD.test(word) || KIND_OR_AMOUNT_WORD.test(word);
  const found = (isTelling || distinctValues(column, MOST_UNNAMED_CODES)) && classesOf(column);
  if (!found) return null;
  const values = found.names.map(Number);
  // Two codes make the same model as a category does.
  if (values.length < 3 || !values.every(Number.isInteger)) return null;
  if (column.values.length < FEWEST_ROWS_A_CODE * values.length) return null;

  const [first, last] = [values[0], values[values.length - 1]];
  const isNamed = KIND_WORD.test(word) || (isTelling && !looksLikeAmount(found));
  const isShortRun =
    (first === 0 || first === 1) && last - first < Math.min(values.length, MOST_UNNAMED_CODES);
  if (!isNamed && !(isShortRun && classed && zigzags(found, classed))) return null;
  return {
    code: 'category-codes',
    column: column.name,
    message: `${quote(column.name)} looks like ${formatCount(values.length)} codes, from ${first} to ${last}. As a number, it tells a model that ${values[1]} lies between ${first} and ${values[2]}.`,
    remedy: { label: 'Treat as a category', kind: { column: column.name, kind: 'category' } },
  };
}

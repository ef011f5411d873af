import { pairs } from 'd3-array';
import { quote, quoteList } from '../core/format';
import type { Warning } from '../core/problem';
import { excerpt, isMissingLabel } from './cells';
import { occurrences, type Draft } from './draft';
import { group, mergeLabels } from './merge-labels';
import type { ReadContext } from './source';
import { areMostlyUnique, sortLevels, type LabelColumn } from './table';

const REGION = /^(?:EU|EUR|EMEA|APAC|APJ|LATAM|MEA|MENA|ANZ|ROW|Europe|Asia)$/;
const NORTH_AMERICA = /\bn(?:orth|\.)? ?america|^(?:americas?|amer|noram)$/i;

function areCountryCodes(labels: string[]): boolean {
  const twoLetters = labels.filter((label) => /^[A-Z]{2}$/.test(label));
  if (twoLetters.length < 2) return false;
  const countries = new Intl.DisplayNames('en', { type: 'region', fallback: 'none' });
  return twoLetters.filter((code) => countries.of(code)).length >= 0.8 * labels.length;
}

/** Where the other labels make “NA” a place, the word to the analyst; else null. */
function naAsPlace(name: string, labels: string[]): Warning | null {
  if (labels.some((label) => NORTH_AMERICA.test(label))) return null;
  const code = 'na-label';
  const readLike = (label: string): string =>
    `In column ${quote(name)}, “NA” is read as a label like ${quote(excerpt(label))}, not as missing.`;
  const region = labels.find((label) => REGION.test(label));
  if (region) return { code, message: readLike(region), note: true };
  if (!areCountryCodes(labels)) return null;
  return { code, message: `${readLike(labels[0])} If it is not Namibia, list it among the missing markers.` };
}

/** Each spelling's cleaned text, or null where it means "missing". */
function readLabels({ name, raw }: Draft, context: ReadContext): (string | null)[] {
  const markers = context.options.missingMarkers;
  const labels = Array<string | null>(raw.spellings.size).fill(null);
  const absent: { index: number; text: string }[] = [];
  const sample: string[] = [];
  for (const cell of occurrences(raw, context)) {
    if (isMissingLabel(cell.text, markers)) {
      absent.push(cell);
    } else {
      labels[cell.index] = cell.text;
      if (sample.length < 1000) sample.push(cell.text);
    }
  }
  if (markers) return labels;
  const place = absent.some(({ text }) => text === 'NA') && naAsPlace(name, sample);
  if (place) context.warnings.push(place);
  const meaningful = [...(place ? ['NA'] : []), ...(sample.includes('+') ? ['-', '--'] : [])];
  for (const { index, text } of absent) if (meaningful.includes(text)) labels[index] = text;
  return labels;
}

function reportLookalikes(name: string, levels: string[], { warnings }: ReadContext): void {
  const dotted = levels.filter((level) => level.endsWith('.')).slice(0, 20);
  const twin = dotted.find((level) => levels.includes(level.slice(0, -1)));
  if (twin === undefined) return;
  const pair = quoteList([twin.slice(0, -1), twin].map(excerpt));
  const message = `In column ${quote(name)}, ${pair} differ only by a full stop, and are kept apart.`;
  warnings.push({ code: 'similar-labels', message });
}

/** A draft without plain numbers as a category or as text. Text keeps its letter case: it may be an ID. */
export function buildLabels(draft: Draft, context: ReadContext): LabelColumn {
  const { name, raw, rows, chosen } = draft;
  const { counts } = raw.spellings;
  const labels = readLabels(draft, context);
  const filled = labels.reduce((sum, label, index) => sum + (label === null ? 0 : counts[index]), 0);
  const exact = group(labels, counts, (label) => label, context.tick);
  const distinct = exact.leaders.length;
  const isText = chosen ? chosen === 'text' : areMostlyUnique(distinct, filled);
  const groups = isText || draft.exactLabels ? exact : mergeLabels(draft, labels, context);
  const names = groups.leaders.map((leader) => labels[leader] ?? '');
  if (!isText) reportLookalikes(name, names, context);

  const kind = isText ? 'text' : 'category';
  const order = names.map((_, index) => index);
  sortLevels(kind, order, names, context.tick);
  const places = new Map(isText ? [] : draft.levelOrder?.map((label, place) => [label, place]));
  const placeOf = (found: number): number => places.get(names[found]) ?? places.size;
  const keepsOrder = places.size > 0 && pairs(order).some(([a, b]) => placeOf(a) > placeOf(b));
  if (keepsOrder) order.sort((a, b) => placeOf(a) - placeOf(b));
  const rank = new Int32Array(order.length);
  order.forEach((found, position) => (rank[found] = position));
  const codes = raw.toCodes(
    rows,
    groups.groupOf.map((found) => (found < 0 ? -1 : rank[found])),
  );
  return { kind, name, codes, levels: order.map((found) => names[found]), ...(keepsOrder && { keepsOrder }) };
}

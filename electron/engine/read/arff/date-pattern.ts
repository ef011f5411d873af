import { parseDate } from '@shared/table/parse-date';
import { MS_PER_DAY } from '@shared/table/table';

/** A run of one letter, a quoted text, or any other character. */
const PART = /([a-zA-Z])\1*|'[^']*'|./g;
const NUMBERS = 'yMdHhkmsS';
const ZONE = 'Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?';

function sourceOf(part: string, next = ' '): string {
  const [letter] = part;
  if (letter === 'M' && part.length > 2) return '(?<name>[a-z]+)';
  // As in Java, a field's width only counts where another number follows at once.
  if (NUMBERS.includes(letter))
    return `(?<${letter}>\\d${NUMBERS.includes(next[0]) ? `{${part.length}}` : '{1,9}'})`;
  if (letter === 'a') return '(?<a>[ap]m)';
  if ('zZX'.includes(letter)) return `(?<zone>${ZONE})`;
  if (letter === 'E') return '[a-z]+';
  return part.replaceAll("'", '').replace(/[^\w ]/g, '\\$&');
}

/** Rewrites a date in a Java pattern, such as "MM/dd/yyyy HH:mm", year first. Null where it does not fit. */
export function dateRewriter(pattern: string): (text: string) => string | null {
  const parts = pattern.match(PART) ?? [];
  const sources = parts.map((part, at) => sourceOf(part, parts[at + 1]));
  const names = sources.flatMap((source) => /^\(\?<(\w+)>/.exec(source)?.[1] ?? []);
  if (!names.includes('y') || new Set(names).size < names.length) return () => null;
  const expression = new RegExp(`^${sources.join('')}$`, 'i');
  return (text) => {
    const fields: Partial<Record<string, string>> | undefined = expression.exec(text)?.groups;
    if (!fields) return null;
    const { y = '', M = '1', name, d = '1', H, h, k, m = '0', s = '0', S = '0', a = '', zone = '' } = fields;
    const day = name ? `${d} ${name} ${y}` : `${y}-${M}-${d}`;
    const hour = H ?? h ?? String(Number(k ?? 0) % 24);
    const days = parseDate(
      `${day} ${hour}:${m.padStart(2, '0')}:${s.padStart(2, '0')}.${S.padStart(3, '0')}${a}${zone}`,
      'ymd',
    );
    return Number.isNaN(days) ? null : new Date(Math.round(days * MS_PER_DAY)).toISOString();
  };
}

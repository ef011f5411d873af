/** Numbers and lists as the analyst reads them, the same under any system language. */

export const UNDEFINED = 'n/a';
/** In a cell where nothing applies. */
export const ABSENT = '–';

const whole = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const conjunction = new Intl.ListFormat('en-GB');
const disjunction = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export function formatCount(value: number): string {
  return whole.format(value);
}

/** "1 row", "2,000 rows". */
export function plural(count: number, one: string, many: string = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Rounded to significant digits, but never within the whole part. */
export function formatNumber(value: number | null, digits: number = 3): string {
  if (value === null || !Number.isFinite(value)) return UNDEFINED;
  if (value === 0) return '0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e9) return value.toExponential(digits - 1).replace('e+', 'e');
  return Number(size.toPrecision(digits)) >= 10 ** digits ? whole.format(value) : value.toPrecision(digits);
}

/** Numbers that stand together, without trailing zeros. All have separators of thousands or, as years, none has. */
export function formatAlike(values: number[], digits: number): string[] {
  const useGrouping = values.some((value) => Math.abs(value) >= 10_000);
  return values.map((value) => {
    const size = Math.abs(value);
    if (size < 1e-4 || size >= 1e9) return formatNumber(value, digits);
    const shown = size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
    return shown.toLocaleString('en-US', { useGrouping, maximumFractionDigits: 10 });
  });
}

export function formatFixed(value: number | null, decimals: number = 3): string {
  if (value === null || !Number.isFinite(value)) return UNDEFINED;
  return value.toFixed(decimals).replace(/^-(?=[0.]+$)/, '');
}

/** A share short of the whole never shows as 100%, nor one above zero as 0%. */
export function formatPercent(share: number | null): string {
  if (share === null || !Number.isFinite(share)) return UNDEFINED;
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share > 0 && share < 0.0005) return '<0.1%';
  if (share < 1 && share >= 0.9995) return '>99.9%';
  return `${(100 * share).toFixed(1)}%`;
}

export function formatSeconds(seconds: number): string {
  if (seconds < 0.9995) return `${Math.max(1, Math.round(1000 * seconds))} ms`;
  if (seconds < 90) return `${seconds.toFixed(seconds < 9.95 ? 1 : 0)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${formatCount(seconds / 3600)} h`;
}

export function quote(text: string): string {
  return `“${text}”`;
}

/** "a, b and 3 more". */
export function formatList(items: readonly string[], most: number = 5): string {
  if (items.length <= most + 1) return conjunction.format(items);
  return conjunction.format([...items.slice(0, most), `${formatCount(items.length - most)} more`]);
}

export function quoteList(names: readonly string[], most?: number): string {
  return formatList(names.map(quote), most);
}

/** "a, b or c". */
export function formatAlternatives(items: readonly string[]): string {
  return disjunction.format(items);
}

/** Joins those that apply, so that each can be written as `condition && 'A sentence.'`. */
export function sentences(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

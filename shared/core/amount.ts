const GROUPED = /^[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** An amount as people type it: "1,000", "-20", "$1,250.50" or "0,5". Null where it is none. */
export function parseAmount(typed: string): number | null {
  const text = typed
    .replace(/\p{Sc}/gu, '')
    .replace(/[−–]/, '-')
    .trim();
  const plain = GROUPED.test(text) ? text.replace(/[, ]/g, '') : text.replace(',', '.');
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : null;
}

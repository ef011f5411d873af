const GROUPED = /^[1-9]\d{0,2}([, ]\d{3})+$/;

/** Lets a number be typed as people do: "10,000" where it is a count, and "0,5" anywhere. */
export function plainNumberText(typed: string, whole: boolean): string {
  const text = typed.trim();
  if (!GROUPED.test(text)) return text.replace(',', '.');
  // "1,000" in a box for fractions could be either, and is left to be refused.
  return whole ? text.replace(/[, ]/g, '') : text;
}

const CURRENCY = '(?:US|[ACR])?\\p{Sc}|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|kr\\.?|zł|Kč';
const METRIC = '[kcdmµμun]?(?:m|g|[lL]|s|mol)|[kMGm]?(?:Hz|Wh?|Pa|J|V|B)|hPa|mA|°[CF]?|℃|deg(?:rees)?|K';
const OTHER =
  'in|ft|mi|lbs?|oz|ha|mmHg|bar|psi|k?cal|ppm|ppb|bpm|rpm|mph|dB|px|I?U|' +
  'h|hrs?|min|sec|yrs?|(?:second|minute|hour|day|week|month|year)s?';
const MEASURE = `(?:${METRIC}|${OTHER})(?:\\^?[23²³])?`;

/** Sources of regular expressions that need the `u` flag. */
export const UNIT_BEFORE = CURRENCY;
export const UNIT_AFTER = `[%‰]|${CURRENCY}|${MEASURE}(?:/${MEASURE})*`;

const UNIT = new RegExp(`^(?:${UNIT_AFTER}|\\(.+\\)|\\[.+\\])$`, 'u');

/** Whether a cell, alone, reads as a unit: "mg/dL", "%" or anything in brackets. */
export function isUnit(text: string): boolean {
  return UNIT.test(text);
}

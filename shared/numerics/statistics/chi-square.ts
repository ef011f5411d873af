import gammainc from '@stdlib/math-base-special-gammainc';

/** The upper tail, taken directly, since one less the distribution function reaches 0 too soon. */
export function chiSquareTail(statistic: number, df: number): number {
  return statistic > 0 ? gammainc(statistic / 2, df / 2, true, true) : 1;
}

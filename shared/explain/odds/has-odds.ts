import type { Coefficients } from '../../models/parts';

/** Odds ratios need a class to be against, and finite estimates. */
export function hasOddsRatios<Part extends Pick<Coefficients, 'against' | 'finite'>>(
  coefficients: Part | undefined,
): coefficients is Part & { against: string } {
  return coefficients !== undefined && coefficients.against !== null && coefficients.finite;
}

/** A column of the design matrix, which holds (value - center) / scale. */
export interface Term {
  /** A number's column name, or "island: Dream vs Biscoe" for a level. */
  name: string;
  feature: string;
  kind: 'number' | 'indicator';
  /** The mean and population standard deviation (never 0) of the training rows. */
  center: number;
  scale: number;
}

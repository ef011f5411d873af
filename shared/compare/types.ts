import type { Warning } from '../core/problem';
import type { CutoffRule } from '../core/work/task';
import type { RankBy } from '../core/work/work';
import type { Decision } from '../metrics/decision';
import type { Metrics } from '../metrics/metrics';
import type { Ranking } from '../metrics/ranking';
import type { Scored } from '../metrics/scored';

export type Interval = [low: number, high: number];

/** A fitted model. All models are scored on the same rows. */
export interface ScoredModel {
  name: string;
  yardstick: boolean;
  /** It looks at no feature. */
  isGuess: boolean;
  /** It has not converged, and the exact fit of the same model is there too. It is recommended only if clearly better. */
  stopsShort?: boolean;
  /** Among models with no gap that matters, the lowest is recommended. */
  precedence: number;
  /** Higher for a model that is harder to explain. */
  complexity: number;
  scored: Scored;
  ranking: Ranking;
  rule: Decision;
}

export interface CompareOptions {
  by: RankBy;
  basis: 'training' | 'held-out';
  seed: number;
  /** The costs or the wanted recall, which the verdict then leads with. */
  aim?: CutoffRule | null;
}

export interface Rank {
  /** Into the models. */
  index: number;
  score: number | null;
  interval: Interval | null;
  /** How much worse than the first, whichever way the score runs. Negative for a lead. */
  behind: { by: number; interval: Interval } | null;
  /** Null for training scores, an undefined score, a model alone, or too few rows to tell. */
  standing: 'best' | 'tied' | 'worse' | null;
  /** By log-loss, whatever the ranking is by. Null for the guess itself, and where nothing could be tested. */
  againstGuess: 'better' | 'tied' | 'worse' | null;
}

export interface AimFindings {
  rule: CutoffRule;
  /** The counts are sums of survey weights. */
  isWeighted: boolean;
  /** The positive class, and how many rows are and are not of it. */
  positive: string;
  positives: number;
  negatives: number;
  /** Of the first model. An undecided row of the positive class is a miss. */
  found: number;
  alarms: number;
  /** It clearly beats the cheaper of acting on all and on none; for a recall or a budget, acting on rows at random. */
  isWorthwhile: boolean;
  /** With values or costs, the cheapest model that is clearly cheaper than the first. */
  cheaper?: { name: string; cost: number };
}

/** All that the wording rests on. */
export interface Findings {
  by: RankBy;
  basis: CompareOptions['basis'];
  models: ScoredModel[];
  /** One for each model. */
  metrics: Metrics[];
  ranks: Rank[];
  /** Null where that was not tested. */
  beatsGuess: boolean | null;
  /** How many the scored rows fall into. */
  groups: number | null;
  /** Null without a rule for the cut-off. */
  aim: AimFindings | null;
}

export interface Caveat extends Warning {
  code:
    | 'rare-class'
    | 'missed-class'
    | 'more-accurate-loser'
    | 'little-evidence'
    | 'thin-classes'
    | 'yardstick-wins'
    | 'unjudged-classes'
    | 'cheaper-rival';
  /** The message without its advice, for a report. */
  finding?: string;
}

export interface Wording {
  /** Two short sentences. */
  verdict: string;
  /** The fine print; empty where the verdict says it all. */
  details: string;
  /** Whether the verdict recommends the first model, as it does not where that is of no clear use. */
  recommends: boolean;
}

export interface Comparison extends Wording {
  by: RankBy;
  /** The one to recommend, and then the rest by their scores. */
  ranks: Rank[];
  caveats: Caveat[];
}

export interface Strictness {
  /** The chance, on both sides together, that an interval misses. */
  alpha: number;
  /** Multiplies the variance. */
  inflation: number;
}

/** The uncertainty of one score, for models named by index. */
export interface Uncertainty {
  /** At 95%. */
  interval(index: number): Interval;
  /** Of the first's score less the second's. */
  difference(first: number, second: number, strictness: Strictness): Interval;
}

import { formatPercent, plural, quote, quoteList } from '../core/format';
import type { RankBy } from '../core/work/work';
import type { Metrics } from '../metrics/metrics';
import { RANK_BY, scoreName } from './rank-by';
import type { CompareOptions, Rank, ScoredModel } from './types';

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
}

const MOST_NAMED = 6;

/** "it got 96.0% of 150 held-out rows right, with a log-loss of 0.153". */
function achievement({ by, metrics, ranks: [{ index, score }] }: Findings): string {
  const { accuracy, rows } = metrics[index];
  const right = `got ${formatPercent(accuracy)} of ${plural(rows, 'held-out row')} right`;
  if (by === 'accuracy') return right;
  return `${right}, with ${by === 'auc' || by === 'mcc' ? 'an' : 'a'} ${scoreName(by)} of ${RANK_BY[by].format(score)}`;
}

function verdictAlone(findings: Findings): string {
  const { by, models, ranks } = findings;
  const range = ranks[0].interval?.map((end) => RANK_BY[by].format(end)).join(' to ');
  return (
    `${quote(models[0].name)} ${achievement(findings)}${range ? ` (95% interval ${range})` : ''}. ` +
    'It is the only model so far, so nothing shows yet whether another would do better.'
  );
}

function aboutRivals({ models, ranks }: Findings): string | null {
  const rivals = ranks.slice(1).filter(({ index, standing }) => standing && !models[index].isGuess);
  const tied = rivals.filter(({ standing }) => standing === 'tied').map(({ index }) => models[index].name);
  if (rivals.length === 0) return null;
  if (tied.length === 0) {
    const others = rivals.length === 1 ? quote(models[rivals[0].index].name) : 'every other model';
    return `It is clearly better than ${others}.`;
  }
  const worse = rivals.filter(({ standing }) => standing === 'worse');
  const rest = worse.length === 1 ? `${quote(models[worse[0].index].name)} is` : 'the rest are';
  return `There is no clear difference between it and ${quoteList(tied, MOST_NAMED)}${worse.length > 0 ? `; ${rest} clearly worse` : ''}.`;
}

function aboutGuessing({ beatsGuess }: Findings): string | null {
  if (beatsGuess === null) return null;
  return beatsGuess
    ? 'On that score it clearly beats guessing.'
    : 'It does not clearly beat guessing: at 95% confidence, its lead could be luck.';
}

export function verdictOf(findings: Findings): string {
  const { by, basis, models, ranks, groups } = findings;
  const [{ index, score, standing }] = ranks;
  if (basis === 'training') {
    return 'These are training scores, so they name no winner: a model can score well by memorising its rows. Choose cross-validation to see how the models do on new rows.';
  }
  if (score === null)
    return `The ${scoreName(by)} is undefined on these held-out rows, so it names no winner. Rank by another score.`;
  if (models.length === 1) return verdictAlone(findings);
  if (standing === null) {
    return `Only one ${groups === null ? 'row' : 'group'} was held out, which is too few to name a winner. Hold out more, or choose cross-validation.`;
  }
  if (models[index].isGuess) {
    return `No model beats guessing on ${scoreName(by)}: ${quote(models[index].name)}, which looks at no feature, ${achievement(findings)}. By this score, these rows give no reason to use any of the models.`;
  }
  const lead = `${quote(models[index].name)} did best on ${scoreName(by)}: it ${achievement(findings)}.`;
  const luck =
    findings.beatsGuess !== false && 'Luck alone would open a “clear” gap in at most 1 comparison in 20.';
  return [lead, aboutGuessing(findings), aboutRivals(findings), luck].filter(Boolean).join(' ');
}

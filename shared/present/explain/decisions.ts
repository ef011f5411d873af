import { range } from 'd3-array';
import { formatAmount } from '../../compare/rank-by';
import { describeForegone } from '../../compare/verdict';
import { ABSENT, formatCount, formatFixed, formatPercent, plural } from '../../core/format';
import type { CutoffRule } from '../../core/work/task';
import type { Decisions, Earnings } from '../../explain/decisions';
import type { Estimate } from '../../explain/score-intervals';
import { rowsWithin } from '../../metrics/budget';
import { statedValues } from '../../metrics/outcome-values';
import { ratio } from '../../metrics/ratios';
import type { Figure } from '../figures/figure';
import type { Grid } from '../grid';
import { formatChance, nameClass } from './chance';
import { captureFigure, decisionCurve, valueFigure } from './decision-figures';
import { formatInterval } from './estimate';
import { describeLikeliest, roughAmount } from './likeliest';
import type { Setting } from './segments';

export interface DecisionsView {
  /** False until the user has said which rows to act on. */
  isChosen: boolean;
  /** One short sentence for a manager: the value, or without values what acting finds. */
  headline: string;
  /** What the headline rests on. */
  details: string;
  /** The value, or without values the share found, against the share of rows acted on. */
  figure: Figure;
  /** The model beside acting on everyone and on no one. Null without values or costs. */
  earnings: Grid | null;
  deciles: Grid;
  decilesCaption: string;
  /** AUC, sensitivity, specificity, Gini, KS and calibration. */
  scores: Grid;
  decisionCurve: Figure;
}

const perThousand = (each: number): string => roughAmount(1000 * each);

type Sentences = [headline: string, details: string];

function describeEarnings({ model, everyone, noOne, gain }: Earnings, share: string): Sentences {
  const rival = everyone.value > noOne.value ? 'everyone' : 'no one';
  const without = Math.max(everyone.value, noOne.value);
  // Two losses read better as costs.
  const sign = model.value < 0 && without <= 0 ? -1 : 1;
  const lead = `Acting on the likeliest ${share} of rows ${sign < 0 ? 'costs' : 'earns'} about ${perThousand(sign * model.value)} per 1,000 rows`;
  const interval =
    gain.interval && gain.interval[0] < gain.interval[1]
      ? ` (95% interval ${formatInterval(gain, perThousand)})`
      : '';
  if (!gain.interval || gain.interval[0] <= 0)
    return [
      `${lead}, which is not clearly better than acting on ${rival}.`,
      `The difference is ${perThousand(gain.value)} per 1,000 rows${interval}.`,
    ];
  return [
    `${lead}, against ${perThousand(sign * without)} for acting on ${rival}.`,
    `Over acting on ${rival}, the model adds ${perThousand(gain.value)} per 1,000 rows${interval}.`,
  ];
}

function earningsGrid({ model, everyone, noOne }: Earnings, { rows, acted }: Decisions, basis: string): Grid {
  const total = (each: number): string => formatAmount(rows * each);
  const line = (name: string, count: number, estimate: Estimate): string[] => [
    name,
    formatCount(count),
    total(estimate.value),
    formatInterval(estimate, total),
    perThousand(estimate.value),
    formatInterval(estimate, perThousand),
  ];
  return {
    head: [
      'Act on',
      `Of the ${basis} rows`,
      'In total',
      '95% interval',
      'Per 1,000 rows',
      '95% interval per 1,000',
    ],
    rows: [
      line('The model’s choice', acted.found + acted.alarms, model),
      line('Everyone', rows, everyone),
      line('No one', 0, noOne),
    ],
    nameColumns: 1,
  };
}

function decilesGrid({ percentiles, positives, rows }: Decisions): Grid {
  return {
    head: ['Decile', 'Found', 'Rate', 'Lift', 'Capture so far', 'Lift so far'],
    rows: range(1, 11).map((decile) => {
      const soFar = percentiles[10 * decile].found;
      const found = soFar - percentiles[10 * decile - 10].found;
      return [
        String(decile),
        formatCount(found),
        formatPercent((10 * found) / rows),
        formatFixed(ratio(10 * found, positives), 2),
        formatPercent(ratio(soFar, positives)),
        formatFixed(ratio((10 * soFar) / decile, positives), 2),
      ];
    }),
    nameColumns: 1,
  };
}

function scoresGrid({ auc, sensitivity, specificity, ks, calibration }: Decisions): Grid {
  const line = (
    name: string,
    estimate: Estimate | null,
    format: (value: number | null) => string,
  ): string[] => [name, format(estimate?.value ?? null), formatInterval(estimate, format)];
  return {
    head: ['Score', 'Value', '95% interval'],
    rows: [
      line('Sensitivity', sensitivity, formatPercent),
      line('Specificity', specificity, formatPercent),
      line('AUC', auc, formatFixed),
      line('Gini', auc, (area) => formatFixed(area === null ? null : 2 * area - 1)),
      ['KS', formatFixed(ks), ABSENT],
      ['Calibration slope (1 is best)', formatFixed(calibration.slope, 2), ABSENT],
      ['Calibration intercept (0 is best)', formatFixed(calibration.intercept, 2), ABSENT],
    ],
    nameColumns: 1,
  };
}

/** The cut-off of 0.5 is nobody's decision, and may pick no row of a rare class. */
function describeRanking(decisions: Decisions, name: string, basis: string): Sentences {
  const { rows, positives, percentiles } = decisions;
  const [tenth, fifth] = [10, 20].map((at) => formatChance(ratio(percentiles[at].found, positives) ?? 0));
  const taken = Math.ceil(rows / 5);
  return [
    `Acting on the likeliest tenth of the rows finds ${tenth} of ${name}, and on the likeliest fifth ${fifth}.`,
    `Of ${plural(rows, `${basis} row`)}, the likeliest ${formatCount(taken)} hold ${describeLikeliest(decisions, { taken, total: rows }, name, null)}.`,
  ];
}

function describeChoice(
  decisions: Decisions,
  rule: CutoffRule | null,
  name: string,
  basis: string,
): Sentences {
  const { rows, positives, acted, earnings } = decisions;
  const values = statedValues(rule);
  const picked = acted.found + acted.alarms;
  const counts = `Of ${plural(rows, `${basis} row`)}, the cut-off picks ${formatCount(picked)}, which hold ${formatCount(acted.found)} of the ${formatCount(positives)} cases of ${name}.`;
  if (rule?.by === 'budget') {
    const [taken, total] = basis === 'new' ? [rowsWithin(rule, rows), rows] : [rule.rows, rule.outOf];
    const finds = describeLikeliest(decisions, { taken, total }, name, values);
    return [
      `The likeliest ${formatAmount(taken)} of ${plural(total, 'row')} ${basis === 'new' ? 'hold' : 'should find'} ${finds}.`,
      counts,
    ];
  }
  const foregone = values && describeForegone(values);
  if (foregone) return [foregone, ''];
  if (picked === 0) return ['No row is likely enough to act on.', counts];
  const share = formatChance(picked / rows);
  if (!earnings)
    return [
      `Acting on the likeliest ${share} of rows finds ${formatChance(ratio(acted.found, positives) ?? 0)} of ${name}.`,
      counts,
    ];
  const [worth, gain] = describeEarnings(earnings, share);
  return [worth, `${gain} ${counts}`];
}

export function viewDecisions(
  decisions: Decisions,
  rule: CutoffRule | null,
  setting: Setting,
): DecisionsView {
  const { earnings } = decisions;
  const { basis } = setting;
  const name = nameClass(setting.positive ?? '', setting);
  const values = statedValues(rule);
  const isChosen = rule !== null || decisions.cutoff !== 0.5;
  const [headline, details] = isChosen
    ? describeChoice(decisions, rule, name, basis)
    : describeRanking(decisions, name, basis);
  return {
    isChosen,
    headline,
    details,
    figure: values ? valueFigure(decisions, values, basis) : captureFigure(decisions, name, basis, isChosen),
    earnings: earnings && earningsGrid(earnings, decisions, basis),
    deciles: decilesGrid(decisions),
    decilesCaption: `Each decile is a tenth of the rows, likeliest first. Lift is its rate over that of all rows, and capture is the share of ${name} found.`,
    scores: scoresGrid(decisions),
    decisionCurve: decisionCurve(decisions),
  };
}

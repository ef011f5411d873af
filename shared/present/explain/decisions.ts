import { range } from 'd3-array';
import { formatAmount } from '../../compare/rank-by';
import { describeForegone } from '../../compare/verdict';
import { formatCount, formatFixed, formatPercent, plural } from '../../core/format';
import type { CutoffRule } from '../../core/work/task';
import type { Decisions, Earnings } from '../../explain/decisions';
import type { Estimate } from '../../explain/score-intervals';
import { valuesOf } from '../../metrics/outcome-values';
import { ratio } from '../../metrics/ratios';
import type { Figure } from '../figures/figure';
import type { Grid } from '../grid';
import { formatChance, nameClass } from './chance';
import { captureFigure, decisionCurve, valueFigure } from './decision-figures';
import { formatInterval } from './estimate';
import type { Setting } from './segments';

export interface DecisionsView {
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

/** An estimate has no more than three digits to speak of. */
const perThousand = (each: number): string => formatAmount(Number((1000 * each).toPrecision(3)));

function describeEarnings({ model, everyone, noOne, gain }: Earnings, share: string): [string, string] {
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
    `The model adds ${perThousand(gain.value)} per 1,000 rows${interval}.`,
  ];
}

function earningsGrid({ model, everyone, noOne }: Earnings, { rows, acted }: Decisions): Grid {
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
    head: ['Act on', 'Rows', 'In total', '95% interval', 'Per 1,000 rows', '95% interval per 1,000'],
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
      ['KS', formatFixed(ks), '–'],
      ['Calibration slope (1 is best)', formatFixed(calibration.slope, 2), '–'],
      ['Calibration intercept (0 is best)', formatFixed(calibration.intercept, 2), '–'],
    ],
    nameColumns: 1,
  };
}

export function viewDecisions(
  decisions: Decisions,
  rule: CutoffRule | null,
  setting: Setting,
): DecisionsView {
  const { rows, positives, acted, earnings } = decisions;
  const name = nameClass(setting.positive ?? '', setting);
  const values = valuesOf(rule);
  const taken = acted.found + acted.alarms;
  const share = formatChance(taken / rows);
  const counts = `Of ${plural(rows, `${setting.basis} row`)}, the model picks ${formatCount(taken)}, which hold ${formatCount(acted.found)} of the ${formatCount(positives)} of ${name}.`;
  const finds = `Acting on the likeliest ${share} of rows finds ${formatChance(ratio(acted.found, positives) ?? 0)} of ${name}.`;
  const [worth, gain] = earnings ? describeEarnings(earnings, share) : [finds, ''];
  const foregone = values && describeForegone(values);
  return {
    headline: foregone ?? (taken > 0 ? worth : 'No row is likely enough to act on.'),
    details: foregone ? '' : `${gain} ${counts}`.trim(),
    figure: values
      ? valueFigure(decisions, values, setting.basis)
      : captureFigure(decisions, name, setting.basis),
    earnings: earnings && earningsGrid(earnings, decisions),
    deciles: decilesGrid(decisions),
    decilesCaption: `Each decile is a tenth of the rows, likeliest first. Lift is its rate over that of all rows, and capture is the share of ${name} found.`,
    scores: scoresGrid(decisions),
    decisionCurve: decisionCurve(decisions),
  };
}

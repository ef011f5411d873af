import type { OutcomeValues } from '../../core/work/task';
import type { Acted, Decisions } from '../../explain/decisions';
import { totalValue } from '../../metrics/outcome-values';
import type { Figure, Series } from '../figures/figure';

const SHARE_AXIS = { title: 'Rows acted on, likeliest first (%)', min: 0, max: 100 };

/** The curve over all shares of the rows, and the point that the cut-off gives. */
function alongShares({ percentiles, acted, rows }: Decisions, heightOf: (acted: Acted) => number): Series[] {
  return [
    { name: 'Model', kind: 'line', ink: 'accent', x: [...percentiles.keys()], y: percentiles.map(heightOf) },
    {
      name: 'At the cut-off',
      kind: 'points',
      ink: 'accent',
      large: true,
      x: [(100 * (acted.found + acted.alarms)) / rows],
      y: [heightOf(acted)],
    },
  ];
}

export function valueFigure(decisions: Decisions, values: OutcomeValues, basis: string): Figure {
  const { positives, negatives, rows, percentiles } = decisions;
  const worth = (acted: Acted): number =>
    (1000 * totalValue(values, { positives, negatives, ...acted })) / rows;
  const level = (name: string, ink: Series['ink'], acted: Acted): Series => ({
    name,
    kind: 'line',
    ink,
    dashed: true,
    x: [0, 100],
    y: [worth(acted), worth(acted)],
  });
  return {
    title: 'Value by the share of rows acted on',
    caption: `The curve is of the ${basis} rows. A cut-off for values is chosen without the rows that judge it, so it can miss the very top.`,
    x: SHARE_AXIS,
    y: { title: 'Value per 1,000 rows' },
    series: [
      ...alongShares(decisions, worth),
      level('Everyone', 'negative', percentiles[100]),
      level('No one', 'muted', percentiles[0]),
    ],
  };
}

export function captureFigure(
  decisions: Decisions,
  name: string,
  basis: string,
  marksCutoff: boolean,
): Figure {
  const { positives } = decisions;
  const [curve, atCutoff] = alongShares(decisions, ({ found }) => (100 * found) / positives);
  const random: Series = {
    name: 'At random',
    kind: 'line',
    ink: 'muted',
    dashed: true,
    x: [0, 100],
    y: [0, 100],
  };
  return {
    title: `How much of ${name} is found`,
    caption: `On the ${basis} rows. The higher the curve, the fewer rows it takes to find most.`,
    x: SHARE_AXIS,
    y: { title: 'Found (%)', min: 0, max: 100 },
    series: positives > 0 ? [curve, ...(marksCutoff ? [atCutoff] : []), random] : [],
    empty: `No ${basis} row is of ${name}.`,
  };
}

export function decisionCurve({ netBenefit, positives, rows }: Decisions): Figure {
  const floor = (-25 * positives) / rows;
  const line = (
    name: string,
    ink: Series['ink'],
    of: (point: Decisions['netBenefit'][number]) => number,
  ): Series => {
    const shown = netBenefit.filter((point) => 100 * of(point) >= floor);
    const x = shown.map(({ cutoff }) => cutoff);
    return { name, kind: 'line', ink, dashed: ink !== 'accent', x, y: shown.map((point) => 100 * of(point)) };
  };
  return {
    title: 'Decision curve',
    caption:
      'Net benefit is the rows found, less the false alarms at the odds of the cut-off. The model helps where it lies above both other lines.',
    x: { title: 'Cut-off', min: 0 },
    y: { title: 'Net benefit per 100 rows' },
    series: [
      line('Model', 'accent', ({ model }) => model),
      line('Everyone', 'negative', ({ everyone }) => everyone),
      line('No one', 'muted', () => 0),
    ],
  };
}

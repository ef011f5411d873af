import { max, min } from 'd3-array';
import { formatPercent, plural, quote } from '../../core/format';
import { overview } from '../../explore/overview';
import type { Overview } from '../../explore/types';
import { countCodes } from '../../table/classes';
import type { Dataset } from '../../task/dataset';
import type { Figure } from '../figures/figure';

function classBalance({ classes, labels }: Dataset): Figure {
  const counts = countCodes(labels, classes.length);
  const [fewest, most] = [min(counts) ?? 0, max(counts) ?? 0];
  const named = (count: number): string =>
    `${quote(classes[counts.indexOf(count)])}, with ${formatPercent(count / labels.length)}`;
  return {
    title: 'Class balance',
    caption:
      fewest === most
        ? `Each class has ${plural(most, 'row')}.`
        : `The largest class is ${named(most)} of the rows, and the smallest ${named(fewest)}.`,
    x: { title: 'Rows', min: 0, whole: true },
    y: { title: 'Class', names: classes },
    series: classes.map((name, k) => ({
      name,
      kind: 'bars',
      ink: { class: name },
      x: [counts[k]],
      y: [k],
      unlisted: true,
    })),
  };
}

export type OverviewView = Overview & { balance: Figure };

export function viewOverview(dataset: Dataset, poll: () => void): OverviewView {
  return { ...overview(dataset, poll), balance: classBalance(dataset) };
}

import { range, sum } from 'd3-array';
import { plural } from '../../core/format';
import { MISSING_LEVEL, OTHER_LEVEL } from '../../preprocess/coding';
import type { LabelColumn } from '../../table/table';
import type { Dataset } from '../../task/dataset';
import type { Figure } from '../figures/figure';

const MOST_LEVELS = 20;

/** A category's rows at each level, and the classes' shares of each level. */
export function levelBars(
  { rows, labels, classes }: Dataset,
  column: Pick<LabelColumn, 'name' | 'codes' | 'levels'>,
  poll: () => void,
): Figure[] {
  const { name, codes, levels } = column;
  const totals = new Int32Array(levels.length);
  for (const row of rows) if (codes[row] >= 0) totals[codes[row]]++;
  poll();
  const present = range(levels.length).filter((code) => totals[code] > 0);
  const shown = present
    .sort((a, b) => totals[b] - totals[a])
    .slice(0, MOST_LEVELS)
    .sort((a, b) => a - b);
  const barOf = new Int32Array(levels.length).fill(shown.length);
  shown.forEach((code, bar) => (barOf[code] = bar));
  poll();
  const all = [...shown.map((code) => levels[code]), OTHER_LEVEL, MISSING_LEVEL].map((level) => ({
    level,
    counts: new Int32Array(classes.length),
  }));
  rows.forEach((row, at) => all[codes[row] < 0 ? all.length - 1 : barOf[codes[row]]].counts[labels[at]]++);

  const bars = all.filter(({ counts }) => sum(counts) > 0);
  const y = range(bars.length);
  const axis = { title: name, names: bars.map(({ level }) => level) };
  const pooled = present.length - shown.length;
  const remark = pooled > 0 ? `, with the ${plural(pooled, 'rarest level')} pooled` : '';
  return [
    {
      title: name,
      caption: `The rows at each level${remark}.`,
      x: { title: 'Rows', min: 0, whole: true },
      y: axis,
      series: [
        {
          name: 'Rows',
          kind: 'bars',
          ink: 'accent',
          x: bars.map(({ counts }) => sum(counts)),
          y,
          unlisted: true,
        },
      ],
    },
    {
      title: `${name}, by class`,
      caption: 'Where the classes’ shares differ from level to level, the feature tells them apart.',
      x: { title: 'Share of the level’s rows', min: 0, max: 1 },
      y: axis,
      series: classes.map((label, k) => ({
        name: label,
        kind: 'bars',
        ink: { class: label },
        x: bars.map(({ counts }) => counts[k] / sum(counts)),
        y,
      })),
    },
  ];
}

import type { ClassCurves, Ranking } from '../../metrics/ranking';
import type { Scored } from '../../metrics/scored';
import { quote } from '../../core/format';
import type { Axis, Figure, Ink, Series } from './figure';

export interface NamedCurves {
  name: string;
  ink: Ink;
  curves: ClassCurves;
}

export const DIAGONAL: Series = {
  name: 'Diagonal',
  kind: 'line',
  ink: 'muted',
  x: [0, 1],
  y: [0, 1],
  dashed: true,
  unlisted: true,
};

function share(title: string): Axis {
  return { title, min: 0, max: 1 };
}

/** ROC, precision-recall and calibration. `subject` says whose curves they are. */
export function overlaidCurves(all: NamedCurves[], subject: string): Figure[] {
  const seriesOf = (part: 'roc' | 'precisionRecall' | 'calibration', kind: Series['kind']): Series[] =>
    all
      .filter(({ curves }) => curves[part].x.length > 0)
      .map(({ name, ink, curves }) => ({ name, ink, kind, ...curves[part] }));
  const withDiagonal = (series: Series[]): Series[] => (series.length > 0 ? [...series, DIAGONAL] : []);
  const empty = 'This curve needs scored rows of at least two classes.';
  return [
    {
      title: 'ROC curve',
      caption: `${subject}. Nearer the top left is better; the diagonal is guessing.`,
      x: share('False-positive rate'),
      y: share('True-positive rate'),
      series: withDiagonal(seriesOf('roc', 'line')),
      empty,
    },
    {
      title: 'Precision and recall',
      caption: `${subject}. Nearer the top right finds more, with fewer false alarms.`,
      x: share('Recall'),
      y: share('Precision'),
      series: seriesOf('precisionRecall', 'line'),
      empty,
    },
    {
      title: 'Calibration',
      caption: `${subject}. On the diagonal, the probabilities can be taken at their word.`,
      x: share('Predicted probability'),
      y: share('Observed share'),
      series: withDiagonal(seriesOf('calibration', 'joined-points')),
    },
  ];
}

export function curveFigures({ classes, positive }: Scored, ranking: Ranking): Figure[] {
  const all = classes.map((name, k) => ({ name, ink: { class: name }, curves: ranking.curves[k] }));
  if (classes.length > 2) return overlaidCurves(all, 'Each class against the rest');
  return overlaidCurves([all[positive]], `With ${quote(classes[positive])} as positive`);
}

import { formatCount, formatFixed, formatPercent, plural, quote } from '../../core/format';
import type { Outcome, Warning } from '../../core/problem';
import type { Evaluation, Metrics } from '../../metrics/metrics';
import type { Ranking } from '../../metrics/ranking';
import type { Holding, LevelGap } from '../../monitor/holding';
import type { TestedModel } from '../../monitor/test-model';
import { formatChance } from '../explain/chance';
import { formatInterval } from '../explain/estimate';
import { curveFigures, overlaidCurves, type NamedCurves } from '../figures/curves';
import type { Figure } from '../figures/figure';
import type { CaptionedGrid, Grid } from '../grid';
import { formatAccuracyInterval, scoreLines } from '../score-lines';
import { positiveName } from '../task-summary';

/** A model's scores on a file that holds the outcome, beside those that validation gave. */
export interface TestView {
  file: string;
  /** One sentence on whether the model held. */
  sentence: string;
  tone: 'good' | 'caution' | 'note';
  /** The model learned from these rows. */
  hasSeen: boolean;
  scores: CaptionedGrid;
  classes: string[];
  evaluation: Evaluation;
  curves: Figure[];
  warnings: Warning[];
}

function describeLevel(level: LevelGap): string {
  return `it expects ${formatChance(level.predicted)} of ${quote(level.class)}, and there are ${formatChance(level.observed)}`;
}

export function describeHolding({ holding, obstacle, scored }: TestedModel, file: string): string {
  const { verdict, auc, logLoss, level } = holding;
  const rows = `${plural(scored.truth.length, 'row')} of ${file}`;
  const [name, { found, promised }] =
    auc && (auc.isWorse || verdict !== 'worse') ? ['AUC', auc] : ['log-loss', logLoss];
  const score = `its ${name} is ${formatFixed(found.value)}`;
  const both = `${score}, against ${formatFixed(promised.value)} on held-out rows`;
  if (obstacle === 'recalibrated')
    return `The model was recalibrated on rows of ${file}, so that file cannot test it.`;
  if (obstacle === 'trained')
    return `The model learned from most of the ${rows}, so that file cannot test it.`;
  if (obstacle) return `On ${rows} ${score}; with no validation, nothing was promised.`;
  if (verdict === 'held') return `The model held on ${rows}: ${both}.`;
  if (verdict === 'unclear') return `The ${rows} cannot show whether the model held: ${both}.`;
  if (verdict === 'level' && level)
    return `The model’s ranking held on ${rows}, but its probabilities are too ${level.predicted < level.observed ? 'low' : 'high'}: ${describeLevel(level)}.`;
  return `The model did not hold on ${rows}: ${level && !auc ? describeLevel(level) : both}.`;
}

function scoresBeside({ evaluation, holding, scored }: TestedModel, promised: Metrics, basis: string): Grid {
  const positive = positiveName(scored);
  const columns = [evaluation.metrics, promised].map((metrics, side) => {
    const own = side === 0 ? 'found' : 'promised';
    const intervals: Partial<Record<string, string>> = {
      Accuracy: formatAccuracyInterval(metrics),
      AUC: formatInterval(holding.auc?.[own] ?? null, formatFixed),
      'Log-loss': formatInterval(holding.logLoss[own], (end) => formatFixed(Math.max(0, end))),
    };
    const lines = scoreLines(metrics, positive).map(({ label, value }) => {
      const interval = intervals[label] ?? '–';
      return [label, interval === '–' ? value : `${value} (${interval})`];
    });
    const { calibration } = metrics;
    if (calibration)
      lines.push(
        ['Calibration slope', formatFixed(calibration.slope, 2)],
        ['Calibration intercept', formatFixed(calibration.intercept, 2)],
      );
    return [['Rows', formatCount(metrics.rows)], ...lines];
  });
  return {
    head: ['Score', 'New rows', basis === 'training' ? 'Training rows' : 'Held-out rows'],
    rows: columns[0].map(([label, value], at) => [label, value, columns[1][at][1]]),
    nameColumns: 1,
  };
}

/** `promised` is what the model that the holding was judged against scored. */
export function viewTest(
  tested: TestedModel,
  file: string,
  promised: { metrics: Metrics; ranking: Ranking; basis: string },
): TestView {
  const { scored, ranking, evaluation, holding, obstacle, warnings } = tested;
  const { classes, positive } = scored;
  const tones = { held: 'good', unclear: 'note', level: 'caution', worse: 'caution' } as const;
  const both: NamedCurves[] = [
    { name: 'New rows', ink: 'accent', curves: ranking.curves[positive] },
    {
      name: promised.basis === 'training' ? 'Training rows' : 'Held-out rows',
      ink: 'muted',
      curves: promised.ranking.curves[positive],
    },
  ];
  return {
    file,
    sentence: describeHolding(tested, file),
    tone: obstacle ? 'note' : tones[holding.verdict],
    hasSeen: obstacle === 'recalibrated' || obstacle === 'trained',
    scores: {
      title: `Scores on ${file}`,
      grid: scoresBeside(tested, promised.metrics, promised.basis),
      caption: 'With 95% intervals in brackets. The fit and the cut-off owe nothing to a test table.',
    },
    classes,
    evaluation,
    curves:
      classes.length === 2
        ? overlaidCurves(both, `With ${quote(classes[positive])} as positive`)
        : curveFigures(scored, ranking),
    warnings,
  };
}

/** A model's place in the comparison on the test table. */
export interface TestEntry {
  id: string;
  name: string;
  view: Outcome<TestView & Pick<Holding, 'verdict'> & { isJudged: boolean }>;
}

const VERDICTS = { held: 'Held', level: 'Level is off', worse: 'Did not hold', unclear: 'Too few rows' };

export function testGrid(entries: TestEntry[]): Grid {
  const rows = entries.map(({ name, view }) => {
    if (!view.ok || view.value.hasSeen)
      return [name, view.ok ? 'Has seen these rows' : 'Cannot be scored', '–', '–', '–'];
    const { verdict, isJudged, evaluation } = view.value;
    const { logLoss, auc, accuracy } = evaluation.metrics;
    return [
      name,
      isJudged ? VERDICTS[verdict] : '–',
      formatFixed(logLoss),
      formatFixed(auc),
      formatPercent(accuracy),
    ];
  });
  return { head: ['Model', 'Against held-out rows', 'Log-loss', 'AUC', 'Accuracy'], rows, nameColumns: 2 };
}

export const TEST_CAPTION =
  'In the order of the ranking, in which the test table has no part. Choosing a model by these scores would flatter it.';

import { ABSENT, formatCount, formatFixed, formatPercent, plural, quote, sentences } from '../../core/format';
import type { Outcome, Warning } from '../../core/problem';
import type { Evaluation, Metrics } from '../../metrics/metrics';
import type { Ranking } from '../../metrics/ranking';
import type { Holding, LevelGap, ScoreChange } from '../../monitor/holding';
import type { TestedModel } from '../../monitor/test-model';
import { formatChance, nameClass, type Subject } from '../explain/chance';
import { formatInterval } from '../explain/estimate';
import { curveFigures, overlaidCurves, type NamedCurves } from '../figures/curves';
import type { Figure } from '../figures/figure';
import type { CaptionedGrid, Grid } from '../grid';
import { formatAccuracyInterval, scoreLines } from '../score-lines';
import { positiveName } from '../task-summary';

/** A model's scores on a file that holds the outcome, beside those that validation gave. */
export interface TestView {
  file: string;
  /** Whether the model held, and the scores that say so. */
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

function describeLevel(level: LevelGap, subject: Subject): string {
  return `it expects ${formatChance(level.predicted)} of ${nameClass(level.class, subject)}, and there are ${formatChance(level.observed)}`;
}

/** Whether a score fell by enough to matter, though not clearly. */
const isLower = ({ logLoss, auc, recall }: Holding): boolean =>
  [logLoss, auc, recall].some((change) => change?.hasFallen);

function describeVerdict(holding: Holding, rows: string, subject: Subject): string {
  const { verdict, auc, level } = holding;
  if (verdict === 'held')
    return isLower(holding)
      ? `The model did somewhat worse on ${rows}, by no more than chance could explain.`
      : `The model held on ${rows}.`;
  if (verdict === 'unclear')
    return `The ${rows} cannot show whether the model held, as they are too few to tell it from guessing.`;
  if (verdict === 'recall') return `The model finds clearly fewer than promised on ${rows}.`;
  if (verdict === 'level' && level)
    return `The model’s ranking held on ${rows}, but its probabilities are too ${level.predicted < level.observed ? 'low' : 'high'}: ${describeLevel(level, subject)}.`;
  return `The model did not hold on ${rows}${level && !auc ? `: ${describeLevel(level, subject)}` : ''}.`;
}

/** What the cut-off finds, and the scores that the verdict rests on. */
function describeScores({ holding, scored }: TestedModel, subject: Subject): string {
  const { verdict, auc, logLoss, recall } = holding;
  const against = ({ found, promised }: ScoreChange): string =>
    `${formatFixed(found.value)} against ${formatFixed(promised.value)}`;
  const scores = auc
    ? `Its AUC is ${against(auc)}, and its log-loss ${against(logLoss)}`
    : `Its log-loss is ${against(logLoss)}`;
  if (!recall) return verdict === 'level' ? '' : `${scores} on held-out rows.`;
  const name = nameClass(scored.classes[scored.positive], subject);
  const finds = `At its cut-off it finds ${formatChance(recall.found.value)} of ${name}, against ${formatChance(recall.promised.value)} on held-out rows.`;
  if (verdict === 'level') return finds;
  // What fell comes first, since it is the evidence for the verdict.
  return isLower(holding) && !recall.hasFallen ? `${scores}. ${finds}` : `${finds} ${scores}.`;
}

function describeHolding(tested: TestedModel, file: string, subject: Subject): string {
  const { holding, obstacle, scored } = tested;
  const rows = `${plural(scored.truth.length, 'row')} of ${file}`;
  if (obstacle === 'recalibrated')
    return `The model was recalibrated on rows of ${file}, so that file cannot test it.`;
  if (obstacle === 'trained')
    return `The model learned from most of the ${rows}, so that file cannot test it.`;
  if (obstacle)
    return `On ${rows} its log-loss is ${formatFixed(holding.logLoss.found.value)}; with no validation, nothing was promised.`;
  return sentences(describeVerdict(holding, rows, subject), describeScores(tested, subject));
}

function toneOf({ holding, obstacle }: TestedModel): TestView['tone'] {
  if (obstacle || holding.verdict === 'unclear') return 'note';
  if (holding.verdict !== 'held') return 'caution';
  return isLower(holding) ? 'note' : 'good';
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
      const interval = intervals[label] ?? ABSENT;
      return [label, interval === ABSENT ? value : `${value} (${interval})`];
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
  subject: Subject,
): TestView {
  const { scored, ranking, evaluation, obstacle, warnings } = tested;
  const { classes, positive } = scored;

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
    sentence: describeHolding(tested, file, subject),
    tone: toneOf(tested),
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

const VERDICTS = {
  held: 'Held',
  level: 'Probabilities are off',
  recall: 'Finds fewer',
  worse: 'Did not hold',
  unclear: 'Cannot tell',
};

export function testGrid(entries: TestEntry[]): Grid {
  const rows = entries.map(({ name, view }) => {
    if (!view.ok || view.value.hasSeen)
      return [name, view.ok ? 'Has seen these rows' : 'Cannot be scored', ABSENT, ABSENT, ABSENT];
    const { verdict, isJudged, tone, evaluation } = view.value;
    const finding = verdict === 'held' && tone !== 'good' ? 'Lower, within chance' : VERDICTS[verdict];
    const { logLoss, auc, accuracy } = evaluation.metrics;
    return [
      name,
      isJudged ? finding : ABSENT,
      formatFixed(logLoss),
      formatFixed(auc),
      formatPercent(accuracy),
    ];
  });
  return { head: ['Model', 'Against held-out rows', 'Log-loss', 'AUC', 'Accuracy'], rows, nameColumns: 2 };
}

export const TEST_CAPTION =
  'The recommended model comes first, and the test table has no part in the order. Choosing a model by these scores would flatter it.';

/** What TRIPOD+AI asks of a prediction model's report (Collins and others, BMJ 2024;385:e078378). */

import { least } from 'd3-array';
import { formatCount, plural, quote, quoteList, sentences } from '../../core/format';
import type { ReportOptions } from '../../core/work/work';
import type { Grid } from '../grid';
import { rowsUsed } from '../task-summary';
import type { ReportSnapshot } from './snapshot';

/** The facts that it asks for beyond those that repeat the work. */
export function tripodFacts({
  task,
  taskSummary,
  segments,
  test,
  models,
}: ReportSnapshot): Record<string, string> {
  const { used, positive } = taskSummary;
  const { name, recalibration } = models[0].model;
  const rarest = least(used, ({ count }) => count) ?? used[0];

  const tested = test?.own.ok && !test.own.value.hasSeen ? test.own.value : null;
  const internal =
    task.validation.plan === 'none'
      ? `${tested ? 'There was no internal one' : 'There was none'}: the scores are apparent, from the training rows.`
      : `Internal, on held-out rows of the same table. Preprocessing and tuning were repeated within each fit. ${quote(name)} was chosen on the same held-out rows, which can flatter it slightly.`;
  const external =
    tested &&
    `The final fit was then evaluated on ${plural(tested.evaluation.metrics.rows, 'row')} of a separate table, ${tested.file}, which had no part in any fit, cut-off or ranking.`;
  return {
    'Sample size': `All ${plural(rowsUsed(taskSummary), 'eligible row')} were used, with ${formatCount(rarest.count)} of the rarest class, ${quote(rarest.name)}, for ${plural(task.features.length, 'candidate feature')}. No size was worked out beforehand in Sepal.`,
    'Class imbalance':
      'No class was resampled or reweighted, so the probabilities are for the shares of the classes in these rows.',
    Fairness: sentences(
      'The scored rows were divided by the levels or bands of each feature, and tested for a segment with a lower AUC or a misstated rate.',
      segments.length > 0 &&
        `The segments of ${quoteList(segments.map(({ column }) => column))} are reported, and were also tested for gaps in recall and false alarms at the cut-off where there are two classes.`,
    ),
    'Model output': `A probability for each class. ${positive === null ? 'The likeliest class is predicted.' : 'The cut-off turns it into a prediction.'}`,
    Evaluation: sentences(internal, external),
    ...(recalibration && {
      'Model updating': `The intercepts were re-estimated on ${plural(recalibration.rows, 'row')} of ${recalibration.file}, with the slope held at 1.`,
    }),
  };
}

const AUTHORS = 'For the authors to add';

const ITEMS: [
  items: string,
  topic: string,
  section: ReportOptions['sections'][number] | 'summary' | null,
  rest?: string,
][] = [
  ['1, 2', 'Title and abstract', 'summary', 'the setting and the population'],
  ['3, 4', 'Background and objectives', null],
  ['5, 6', 'Sources of data, and participants', 'methods', 'dates, setting, eligibility and treatments'],
  ['7', 'Data preparation', 'methods'],
  ['8, 9', 'Outcome and predictors', 'methods', 'how and when each was measured, and any blinding'],
  ['10, 11', 'Sample size and missing data', 'methods', 'why that size is enough'],
  ['12, 13', 'Analytical methods and class imbalance', 'methods'],
  ['14, 15', 'Fairness and model output', 'methods'],
  ['16', 'Training against evaluation data', 'methods'],
  ['17 to 19', 'Ethics, open science and public involvement', null],
  ['20, 21', 'Participants, and the numbers analysed', 'data'],
  ['22', 'Model specification', 'models', 'where the project file, which holds the whole model, can be had'],
  ['23', 'Model performance, with subgroups', 'models'],
  ['24', 'Model updating', null],
  ['25, 26', 'Interpretation and limitations', 'summary', 'their discussion'],
  ['27', 'Use of the model in practice', null],
];

const PLACES: Record<string, string> = {
  summary: 'The first page',
  methods: 'Methods',
  comparison: 'The test table',
  data: 'The data',
  models: 'The model',
};

export function tripodChecklist(
  { sections }: ReportOptions,
  { test, models }: Pick<ReportSnapshot, 'test' | 'models'>,
): Grid {
  const moved: Partial<Record<string, ReportOptions['sections'][number]>> = {
    ...(test?.own.ok && { '16': 'comparison' }),
    ...(models[0].model.recalibration && { '24': 'methods' }),
  };
  const rows = ITEMS.map(([items, topic, usual, rest]) => {
    const section = moved[items] ?? usual;
    if (section === null || (section !== 'summary' && !sections.includes(section)))
      return [items, topic, AUTHORS];
    return [items, topic, PLACES[section] + (rest ? `; the authors add ${rest}` : '')];
  });
  return { head: ['Items', 'Topic', 'Where it is'], rows, nameColumns: 3 };
}

import { formatCount, quote, quoteList } from '../../core/format';
import { hasOwnLevels, type ExportedModel } from '../calculation';
import { describeRule } from '../describe';
import { describeScorecard } from './scorecard';
import type { Sheet, SheetCell } from './sheet';

/** Excel turns such a label into another text as it is typed: 007 into 7, and 10% into 0.1. */
const CHANGED_BY_EXCEL = /^0\d+$|^[\d.,]+%$/;

function describeCells(model: ExportedModel): string {
  const { inputs } = model.predictor;
  const level = inputs
    .flatMap((input) => (hasOwnLevels(model, input) && input.levels) || [])
    .find((own) => CHANGED_BY_EXCEL.test(own));
  return [
    'Leave a missing value empty.',
    ...(level ? [`Keep a level such as ${quote(level)} as text.`] : []),
    ...(inputs.some(({ kind }) => kind !== 'category')
      ? [
          'Write each number without its unit, on the scale of the sheet Samples. A row with a number or a date that cannot be read, such as 12 kg, is marked and gets no probability.',
        ]
      : []),
  ].join(' ');
}

/** `corner` is the cell to paste at, and `ready` the number of rows that have their formulas. */
export function readMe(model: ExportedModel, corner: string, ready: number, isTree: boolean): Sheet {
  const { fit, inputs } = model.predictor;
  const sections = [
    [
      'What it does',
      `It gives each row the probabilities of ${quote(model.target)}, as Sepal does. ${describeRule(model.predictor)}`,
    ],
    [
      'How to use it',
      `On the sheet Predict, clear the sample rows, and paste your rows with their headings at ${corner}. The results appear on the left. The columns may come in any order, and among others.`,
    ],
    [
      'Columns that it needs',
      `${quoteList(
        inputs.map(({ name }) => name),
        200,
      )}.`,
    ],
    ['How to write cells', describeCells(model)],
    [
      'More rows',
      `${formatCount(ready)} rows are ready. For more, fill the last row of formulas down, on both Workings and Predict.`,
    ],
    [
      'How to check it',
      'The sheet Samples has made-up rows, with what Sepal predicts for them. They are on Predict to begin with, where the two should agree.',
    ],
    ...(fit.classes.length === 2 ? [['Points', describeScorecard(fit, isTree)]] : []),
    [
      'The other sheets',
      'Workings has every step from a row’s cells to its probabilities, and Tables has the levels and weights that those look up. Changing either changes the model.',
    ],
  ];
  const rows = sections.map(([head, text]): SheetCell[] => [
    { value: head, style: 'bold' },
    { value: text, style: 'paragraph' },
  ]);
  return {
    name: 'Read me',
    widths: [24, 96],
    rows: [[{ value: `${model.name}, exported by Sepal`, style: 'title' }], [], ...rows],
  };
}

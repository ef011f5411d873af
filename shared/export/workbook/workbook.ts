import { max, range } from 'd3-array';
import { formatCount } from '../../core/format';
import { Problem } from '../../core/problem';
import type { Value } from '../../expression/expression';
import { featuresOf } from '../../predict/features';
import { withoutJoins } from '../../predict/inputs';
import { broughtByStep } from '../../prepare/kinds';
import { columnsNeeded } from '../../prepare/lineage';
import { columnLetters } from '../../table/column-letters';
import { SERIAL_OF_1970 } from '../../table/parse-date';
import { typedValue } from '../../table/typed-value';
import { calculationOf, type ExportedModel } from '../calculation';
import { madeUpRows, samplesOf, type SampleTable } from '../samples';
import { evaluateExact } from './evaluate';
import { FormulaWriter, type TableColumn } from './formulas';
import { readMe } from './read-me';
import { POINTS, pointsOf, scorecardOf, type LeafRule } from './scorecard';
import { cellsOf, type Sheet, type SheetCell } from './sheet';

/** The rows that have their formulas already. A wide model gets fewer, so that the workbook opens quickly. */
const READY = { most: 1000, least: 100, cells: 300_000 };
const COLUMNS = { most: 16_384, leastToPaste: 1000 };
const ALL_FOUND = 'MIN(Tables!$B:$B)>0';

/** A workbook holds no second table, which might be private. Its rows bring the joined columns with them. */
function withoutSecondTable(model: ExportedModel): ExportedModel {
  const { steps, inputs, joinedInputs, fit } = model.predictor;
  const needed = columnsNeeded(
    withoutJoins(steps),
    fit.preprocessing.codings.map(({ feature }) => feature),
  );
  if (!joinedInputs && steps.flatMap(broughtByStep).some((name) => needed.has(name)))
    throw new Problem(
      'cannot-export',
      'A joined column has the name of a column of the first file, so a sheet could not hold both. Export the model as SQL.',
    );
  return {
    ...model,
    predictor: { ...model.predictor, steps: withoutJoins(steps), inputs: joinedInputs ?? inputs },
  };
}

function sampleCells({ predictor: { inputs } }: ExportedModel, { head, rows }: SampleTable): SheetCell[][] {
  const cellOf = (value: Value | null, at: number): SheetCell => {
    if (value !== null && inputs.at(at)?.kind === 'date')
      return { value: typedValue('date', String(value)).value + SERIAL_OF_1970, style: 'date' };
    return { value: value ?? '', style: at > inputs.length ? 'probability' : 'centred' };
  };
  return [cellsOf(head, 'head'), ...rows.map((cells) => cells.map(cellOf))];
}

/** Its first two columns have each input's name, and its place among the pasted columns. */
function tablesSheet(tables: TableColumn[], headings: string): Sheet {
  const placeOf = (row: number): string => {
    const among = (fold: (text: string) => string): string =>
      `SUMPRODUCT(MAX(EXACT(${fold(headings)},${fold(`A${row + 2}`)})*(COLUMN(${headings})-MIN(COLUMN(${headings}))+1)))`;
    const exactly = among((text) => text);
    return `IF(${exactly}>0,${exactly},${among((text) => `LOWER(SUBSTITUTE(SUBSTITUTE(${text},"_","")," ",""))`)})`;
  };
  const rows = range(max(tables, ({ values }) => values.length) ?? 0).map((row) =>
    tables.map(({ values }, column): SheetCell => {
      const value = values.at(row);
      if (value === undefined) return { value: '' };
      // An empty cell would be looked up as 0.
      return {
        value,
        formula: column === 1 ? placeOf(row) : value === '' || Number.isNaN(value) ? '""' : undefined,
      };
    }),
  );
  return {
    name: 'Tables',
    widths: [],
    frozenColumns: 0,
    rows: [
      cellsOf(
        tables.map(({ label }) => label),
        'head',
      ),
      ...rows,
    ],
  };
}

/** Sheets with live formulas, and the values that they give for the sample rows. `rules` are those of a tree. */
export function modelAsWorkbook(given: ExportedModel, rules?: LeafRule[]): Sheet[] {
  const model = withoutSecondTable(given);
  const { predictor } = model;
  const { classes, positive } = predictor.fit;
  const names = predictor.inputs.map(({ name }) => name);
  const results = [
    'predicted',
    ...classes.map((name) => `p(${name})`),
    ...(classes.length === 2 ? ['points'] : []),
  ];
  const first = columnLetters(results.length);
  const last = columnLetters(
    Math.min(COLUMNS.most - 1, Math.max(COLUMNS.leastToPaste, 2 * model.columns.length + 3 * results.length)),
  );
  const pasted = `Predict!$${first}:$${last}`;

  const { stages, outputs } = calculationOf(model);
  const tables = [
    { label: 'column', values: names },
    { label: 'its place on Predict', values: range(1, names.length + 1) },
  ];
  const writer = new FormulaWriter(
    tables,
    (input) => `INDEX(${pasted},ROW(),Tables!$B$${names.indexOf(input) + 2})`,
  );
  for (const stage of stages) writer.add(stage);
  const { columns } = writer;
  if (Math.max(columns.length + 1, tables.length) > COLUMNS.most)
    throw new Problem(
      'too-large-to-export',
      `This model needs more than the ${formatCount(COLUMNS.most)} columns of an Excel sheet. Export it as SQL.`,
    );
  const ready = Math.max(
    READY.least,
    Math.min(READY.most, 100 * Math.floor(READY.cells / columns.length / 100)),
  );

  const samples = samplesOf(model);
  const computed = samples.rows.map((row) => {
    const [cells, known] = [new Map(names.map((name, at) => [name, row[at]])), new Map<string, Value>()];
    for (const { name, expression } of columns) known.set(name, evaluateExact(expression, cells, known));
    return known;
  });
  const workings = computed.map((known): SheetCell[] => [
    { value: 1, formula: `IF(AND(${ALL_FOUND},COUNTA(INDEX(${pasted},ROW(),0))>0),1,"")` },
    ...columns.map(({ name, formula }) => ({
      value: known.get(name) ?? '',
      formula: `IF($A2=1,${formula},"")`,
    })),
  ]);

  const ofRow = (letters: string): string => `INDEX(Workings!$${letters}:$${letters},ROW())`;
  const [label, ...chances] = outputs.map((name) => ofRow(writer.lettersOf(name)));
  const [own, other] = [positive, 1 - positive].map((k) => `${columnLetters(1 + k)}2`);
  const resultsOf = (known: Map<string, Value>): SheetCell[] => {
    const [predicted, ...values] = outputs.map((name) => known.get(name) ?? '');
    const points: SheetCell = {
      value: pointsOf(Number(values[positive]), Number(values[1 - positive])),
      formula: `IFERROR(${POINTS.even}+${POINTS.doubling}*(LN(${own})-LN(${other}))/LN(2),"")`,
      style: 'points',
    };
    return [
      {
        value: predicted,
        style: 'centred',
        formula: `IF(${ofRow('A')}=1,IF(${label}="","(a cell cannot be read)",${label}),IF(OR(${ALL_FOUND},ROW()>2),"","(a column is missing)"))`,
      },
      ...values.map((value, k): SheetCell => ({ value, formula: chances[k], style: 'probability' })),
      ...(classes.length === 2 ? [points] : []),
    ];
  };
  const sampled = sampleCells(model, samples);
  const rows = sampled.map((cells, row) => [
    ...(row === 0 ? cellsOf(results, 'resultHead') : resultsOf(computed[row - 1])),
    ...cells,
  ]);
  const dates = featuresOf(predictor, madeUpRows(model), () => {}).flatMap(({ column }) =>
    column.kind === 'date' ? column.name : [],
  );
  return [
    readMe(model, `${first}1`, ready, rules !== undefined),
    {
      name: 'Predict',
      rows,
      widths: [22, ...classes.map(() => 14), ...(classes.length === 2 ? [9] : [])],
      frozenColumns: results.length <= 5 ? results.length : 1,
      filledTo: ready + 1,
    },
    ...(classes.length === 2 ? [scorecardOf(predictor.fit, dates, rules)] : []),
    { name: 'Samples', rows: sampled, widths: [], frozenColumns: 0 },
    {
      name: 'Workings',
      rows: [cellsOf(['has a row', ...columns.map((column) => column.label)], 'head'), ...workings],
      widths: [],
      frozenColumns: 0,
      filledTo: ready + 1,
    },
    tablesSheet(tables, `Predict!$${first}$1:$${last}$1`),
  ];
}

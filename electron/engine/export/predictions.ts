import { range } from 'd3-array';
import type { OnProgress } from '@shared/core/progress';
import { explainRows, type ExplainedRow, type RowsToExplain } from '@shared/explain/contributions/rows';
import { undecidedName } from '@shared/export/calculation';

import { describeFlags } from '@shared/predict/flags';
import { startsWithId, type Ranking } from '@shared/predict/list';
import type { Predictions } from '@shared/predict/predict';
import { wordReasons } from '@shared/present/reasons';
import { nameMatcher } from '@shared/table/matching';
import { cellValue, type Table } from '@shared/table/table';

import { stillReads } from '../read/read-cells';
import { writeBesideInput, type Added, type Input } from './beside-input';
import type { Cell } from './row-writer';

/** The rows that are written, with how many reasons each gets, and whether its contributions too. */
interface Explaining {
  source: RowsToExplain;
  reasons: number;
  contributions: boolean;
}

export interface PredictionsExport extends Input {
  path: string;
  predictions: Predictions;
  classes: string[];
  /** Adds a last column with this name of the model. */
  model?: string;
  /** Adds a column that says what is in doubt about each row. */
  withRemarks?: boolean;
  /** The only predictions to write, in this order, and the input's row for each. */
  picked?: { positions: Int32Array; rows: Int32Array };
  /** Makes it a list to act on, which leads with each row's rank, ID, probability and reasons. */
  ranked?: Ranking;
  /** Adds a column with each row's number. */
  withRowNumbers?: boolean;

  explaining?: Explaining;
  /** Of the project's own table, which its source may no longer give. */
  own?: { isAppended: boolean; isTraining: boolean };
}

export const probabilityNames = (classes: string[]): string[] => classes.map((name) => `p(${name})`);

/** Gives a row's predicted class and then its probabilities. */
export function outcomes(
  classes: string[],
  predicted: Int32Array,
  probabilities: Float64Array,
): (at: number) => Cell[] {
  const undecided = undecidedName(classes);
  const width = classes.length;
  return (at) => [
    classes[predicted[at]] ?? undecided,
    ...probabilities.subarray(at * width, (at + 1) * width),
  ];
}

/** Some neighbouring columns that are added to the input's. */
interface Part {
  names: string[];
  /** Called once for each line in turn, with the position of its prediction and its row of the input. */
  cells(line: { at: number; row: number; line: number }): Cell[];
  /** In a list, these columns come before the input's, and a workbook rounds these. */
  leads?: (column: number) => boolean;
  isRounded?: (column: number) => boolean;
}

function explanations({ source, reasons, contributions }: Explaining, poll: () => void): Part {
  const places = range(reasons);
  const rows = explainRows(source, poll);
  return {
    names: [
      ...places.map((place) => `reason_${place + 1}`),
      ...(contributions ? ['base', ...source.reference.columns.map(({ name }) => `c(${name})`)] : []),
    ],
    cells() {
      const row = rows.next().value as ExplainedRow;
      const words = reasons > 0 ? wordReasons(source, row, reasons) : [];
      return [
        ...places.map((place) => words.at(place) ?? null),
        ...(contributions ? [row.base, ...row.values] : []),
      ];
    },
    leads: (column) => column < reasons,
    isRounded: () => true,
  };
}

/** The features that the steps made. Reasons cite them, and the input does not have them. */
function madeFeatures({ cells }: RowsToExplain, { columns }: Table): Part {
  const inInput = nameMatcher(columns.map(({ name }) => name));
  const made = cells.filter((column) => column !== null).filter(({ name }) => !inInput(name));
  return {
    names: made.map(({ name }) => name),
    cells: ({ line }) => made.map((column) => cellValue(column, line)),
  };
}

function addedParts(request: PredictionsExport, poll: () => void): Part[] {
  const { predictions, classes, model, withRemarks, withRowNumbers, ranked, explaining, own, table } =
    request;
  const outcome = outcomes(classes, predictions.predicted, predictions.probabilities);
  const parts: (Part | false | undefined)[] = [
    ranked && { names: ['rank'], cells: ({ at }) => [ranked.ranks[at]], leads: () => true },
    withRowNumbers && { names: ['row'], cells: ({ row }) => [row + 1] },
    {
      names: [own?.isTraining ? 'predicted (training)' : 'predicted', ...probabilityNames(classes)],
      cells: ({ at }) => outcome(at),
      leads: (column) => (ranked?.leadingClass ?? column - 1) === column - 1,
      isRounded: () => true,
    },
    explaining && explanations(explaining, poll),
    ranked && explaining && madeFeatures(explaining.source, table),
    withRemarks && {
      names: ['remarks'],
      cells: ({ at }) => [describeFlags(predictions.flags[at])],
      leads: () => true,
    },
    model !== undefined && { names: ['model'], cells: () => [model] },
  ];
  return parts.filter((part) => !!part);
}

/** The rank, the ID, the other leading columns, the rest of the input, and the rest. */
function listLayout(parts: Part[], table: Table): Pick<Added, 'layout' | 'rounded'> {
  const marks = (test: 'leads' | 'isRounded'): boolean[] =>
    parts.flatMap((part) => part.names.map((_, column) => part[test]?.(column) ?? false));
  const [leads, input] = [marks('leads'), range(table.columns.length)];
  const added = (leading: boolean): number[] =>
    leads.flatMap((own, at) => (own === leading ? input.length + at : []));
  const [[rank, ...first], ids] = [added(true), Number(startsWithId(table))];
  return {
    layout: [rank, ...input.slice(0, ids), ...first, ...input.slice(ids), ...added(false)],
    rounded: marks('isRounded'),
  };
}

/** The input's columns, `predicted`, and `p(CLASS)` for each class. Answers with the file's name. */
export async function exportPredictions(request: PredictionsExport, progress: OnProgress): Promise<string> {
  const { path, predictions, picked, own, table } = request;
  let reached = 0;
  const poll = (): void => progress(reached);
  const parts = addedParts(request, poll);
  let line = 0;
  const linesFor = (row: number): Cell[][] => {
    const place = { at: picked ? picked.positions[line] : row, row, line: line++ };
    return [parts.flatMap((part) => part.cells(place))];
  };
  const added = {
    names: parts.flatMap(({ names }) => names),
    count: picked?.rows.length ?? predictions.rows,
    order: picked?.rows,
    linesFor,
    ...(request.ranked && listLayout(parts, table)),
  };
  return writeBesideInput(
    path,
    request,
    added,
    (share) => progress((reached = share)),
    !own || (!own.isAppended && (await stillReads(request.sourcePath, request.options, table, poll))),
  );
}

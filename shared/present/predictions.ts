import { range, sum } from 'd3-array';
import { formatPercent } from '../core/format';
import type { Warning } from '../core/problem';
import { gather } from '../numerics/arrays/positions';
import { describeFlags, DOUBTS } from '../predict/flags';
import {
  chanceInQuestion,
  likeliestRows,
  startsWithId,
  type ListFilter,
  type PredictionList,
} from '../predict/list';
import { distinctNames } from '../table/added-names';
import { cellsAt } from '../table/cells-at';
import type { Column } from '../table/table';
import { LISTED_REASONS } from './reasons';
import { searchRows } from './row-search';
import { pageOfRows, sortRows, type RowPage, type RowWindow } from './rows';

interface ListHead {
  name: string;
  kind: string;
  /** In pixels, where the usual one does not suit. */
  width?: number;
  isChance?: true;
  /** Which of a row's reasons it shows. Those come separately, since a slow model takes its time over them. */
  reason?: number;
}

export interface ListSummary {
  total: number;
  /** The rows of the table that they come from. */
  tableRows: number;
  heads: ListHead[];
  counts: { name: string; count: number; undecided: boolean }[];
  doubtful: number;
  warnings: Warning[];
}

type ListPage = RowPage<ListHead> & { positions: number[] };

interface ListColumn extends ListHead {
  at: (positions: Int32Array) => Column;
}

const WIDTHS = { short: 104, id: 132, reason: 224 };

/** In pixels, for a column that shows these names. */
const widthFor = (names: string[]): number =>
  Math.min(WIDTHS.reason, Math.max(WIDTHS.short, ...names.map(({ length }) => 44 + 7 * length)));

function addedColumns(list: PredictionList): ListColumn[] {
  const {
    classes,
    positive,
    truth,
    predictions: { predicted, probabilities, flags },
  } = list;
  const chance = (name: string, of: (at: number) => number): ListColumn => ({
    name,
    kind: 'number',
    width: widthFor([name]),
    isChance: true,
    at: (positions) => ({ kind: 'number', name, values: Float64Array.from(positions, of) }),
  });
  const labels = (name: string, levels: string[], of: (at: number) => number, width: number): ListColumn => ({
    name,
    kind: 'category',
    width,
    at: (positions) => ({ kind: 'category', name, levels, codes: positions.map(of) }),
  });
  const isBinary = classes.length === 2;
  const remarks = range(2 ** DOUBTS.length).map(describeFlags);
  return [
    chance(isBinary ? `p(${classes[positive]})` : 'Probability', (at) => chanceInQuestion(list, at)),
    labels('Predicted', [...classes, 'undecided'], (at) => predicted[at], widthFor(classes)),
    ...(truth ? [labels('Actual', classes, (at) => truth[at], widthFor(classes))] : []),

    ...range(LISTED_REASONS).map((reason) => ({
      ...labels(`Reason ${reason + 1}`, [''], () => 0, WIDTHS.reason),
      reason,
    })),
    ...(flags.some((flag) => flag > 0) ? [labels('Remarks', remarks, (at) => flags[at], WIDTHS.reason)] : []),
    ...(isBinary
      ? []
      : classes.map((name, k) => chance(`p(${name})`, (at) => probabilities[at * classes.length + k]))),
  ];
}

/** An ID stays in front. */
function listColumns(list: PredictionList): ListColumn[] {
  const { table, tableRows } = list;
  const own = table.columns.map((column): ListColumn => ({
    name: column.name,
    kind: column.kind,
    at: (positions) =>
      cellsAt(
        column,
        positions.map((at) => tableRows[at]),
      ),
  }));
  const added = addedColumns(list);
  const names = distinctNames(
    added.map(({ name }) => name),
    own.map(({ name }) => name),
  );
  const front = own.splice(0, Number(startsWithId(table))).map((column) => ({ ...column, width: WIDTHS.id }));
  return [...front, ...added.map((column, place) => ({ ...column, name: names[place] })), ...own];
}

const headOf = ({ name, kind, width, isChance, reason }: ListColumn): ListHead => ({
  name,
  kind,
  width,
  isChance,
  reason,
});

export function summariseList(list: PredictionList, fileWarnings: Warning[]): ListSummary {
  const { classes, predictions, table } = list;
  return {
    total: predictions.rows,
    tableRows: table.rows,
    heads: listColumns(list).map(headOf),
    counts: predictions.counts.map((count, k) => ({
      name: classes.at(k) ?? 'undecided',
      count,
      undecided: k === classes.length,
    })),
    doubtful: sum(predictions.flags, Math.sign),
    warnings: [...predictions.warnings, ...fileWarnings.filter(({ note }) => !note)],
  };
}

/** The positions that the list shows, in its order. The filter picks them, and a sort or search works within those. */
export function orderList(
  list: PredictionList,
  { filter, sort, search }: { filter: ListFilter } & Pick<RowWindow, 'sort' | 'search'>,
  poll: () => void,
): Int32Array {
  const kept = likeliestRows(list, filter);
  const columns = listColumns(list);
  const sorted = sort && columns.find(({ name }) => name === sort.column);
  let order = sorted ? sortRows(sorted.at(kept), sort.descending) : null;
  if (search) {
    const searched = columns.filter(({ isChance }) => !isChance).map((column) => column.at(kept));
    order = searchRows({ columns: searched, rows: kept.length }, search, order, poll);
  }
  return order ? gather(kept, order) : kept;
}

export function pageOfList(list: PredictionList, order: Int32Array, view: RowWindow): ListPage {
  const { count, firstColumn, columnCount } = view;
  const start = view.start < order.length ? view.start : 0;
  const positions = order.subarray(start, start + count);
  const shown = listColumns(list).slice(firstColumn, firstColumn + columnCount);
  const columns = shown.map((column) => column.at(positions));
  const table = {
    ...list.table,
    rows: positions.length,
    columns,
    sourceRows: gather(list.tableRows, positions),
  };
  const page = pageOfRows(table, shown.map(headOf), null, { ...view, start: 0, firstColumn: 0 });
  const rows = page.rows.map((row) => ({
    ...row,
    cells: row.cells.map((cell, place) =>
      shown[place].isChance ? formatPercent(Number(row.exact[place])) : cell,
    ),
  }));
  return { ...page, total: order.length, start, firstColumn, rows, positions: [...positions] };
}

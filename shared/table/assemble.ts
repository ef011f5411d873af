import { formatCount, formatList, plural, quoteList } from '../core/format';
import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import type { ColumnKind, Reading } from '../core/work/reading';
import { buildDates, findDates, holdsDates, orderFor } from './date-column';
import { DecimalEvidence } from './decimal';
import { occurrences, type Draft } from './draft';
import { buildLabels } from './label-column';
import { findLayout, noRows } from './layout';
import { describeRenaming, nameColumns, withChosenNames } from './names';
import { buildNumbers } from './number-column';
import type { DateOrder } from './parse-date';
import type { DecimalMark, Layout, ReadContext, Row, RowSource } from './source';
import { isEmpty, type Column } from './table';
import { dropTrailer } from './trailer';

export interface Assembled {
  rows: number;
  columns: Column[];
  reading: Pick<Reading, 'decimal' | 'headerRow' | 'dataRow' | 'dateOrder' | 'missingMarkers'>;
}

function chosenKinds(names: string[], { options, warnings }: ReadContext): (ColumnKind | undefined)[] {
  const kinds = new Map(options.kinds?.map(({ column, kind }) => [column, kind]));
  const unknown = [...kinds.keys()].filter((column) => !names.includes(column));
  if (unknown.length > 0) {
    const message = `A kind was chosen for ${quoteList(unknown)}, but the table has no such column.`;
    warnings.push({ code: 'unknown-column', message });
  }
  return names.map((name) => kinds.get(name));
}

function isBlank({ raw, rows }: Draft, context: ReadContext): boolean {
  for (const { text } of occurrences(raw, context)) if (text !== '') return false;
  return raw.plainNumbers(rows) === 0;
}

/** Marks the warnings that `build` raises as being about this column. */
function about<Built>({ name }: Draft, { warnings }: ReadContext, build: () => Built): Built {
  const from = warnings.length;
  const built = build();
  for (const warning of warnings.slice(from)) warning.column = name;
  return built;
}

/**
 * Gives each draft its kind. `reread` gives drafts again with every cell as text, for the rare column
 * that starts with numbers and turns out to hold something else.
 */
function buildColumns(
  drafts: Draft[],
  decimal: DecimalMark,
  reread: (drafts: Draft[]) => Draft[],
  context: ReadContext,
): { columns: Column[]; dateOrder?: DateOrder } {
  const may = ({ chosen }: Draft, kind: ColumnKind): boolean => (chosen ?? kind) === kind;
  const wantsSerials = new Set(
    drafts.filter((draft) => draft.chosen === 'number' && holdsDates(draft, context)),
  );
  const numbers = drafts.map((draft) => {
    context.tick(draft.rows);
    if (!may(draft, 'number') || wantsSerials.has(draft)) return null;
    return about(draft, context, () => buildNumbers(draft, decimal, context));
  });
  const lossy = drafts.filter((draft, index) => !numbers[index] && draft.raw.plainNumbers(draft.rows) > 0);
  const again = lossy.length > 0 ? reread(lossy) : [];
  const whole = drafts.map((draft) => again[lossy.indexOf(draft)] ?? draft);

  const dates = whole.map((draft, index) =>
    !numbers[index] && (may(draft, 'date') || may(draft, 'number')) ? findDates(draft, context) : null,
  );
  const shown = [...new Set(dates.flatMap((found) => (found?.orders.length === 1 ? found.orders : [])))];
  const { dateOrder } = context.options;
  const columns = whole.map((draft, index) => {
    context.tick(draft.rows);
    const found = dates[index];
    return about(draft, context, () => {
      if (!found) return numbers[index] ?? buildLabels(draft, context);
      return (
        buildDates(draft, found, orderFor(found, dateOrder, shown), context) ??
        buildLabels({ ...draft, chosen: 'text' }, context)
      );
    });
  });
  return { columns, dateOrder: dateOrder ?? (shown.length === 1 ? shown[0] : undefined) };
}

function reportEmpty(
  columns: Column[],
  rows: number,
  skipped: number[],
  { warnings, tick }: ReadContext,
): void {
  if (skipped.length > 0) {
    const positions = formatList(skipped.map((index) => `column ${index + 1}`));
    warnings.push({
      code: 'empty-columns',
      message: `Skipped ${positions}, with neither name nor values.`,
      note: true,
    });
  }
  const empty = columns.filter((column) => {
    tick(rows);
    return isEmpty(column);
  });
  if (empty.length > 0) {
    const message = `There are no values in ${quoteList(empty.map(({ name }) => name))}.`;
    warnings.push({ code: 'no-values', message, note: true });
  }
}

export function checkWidth(columns: number, file: string): void {
  if (columns <= LIMITS.columns) return;
  const message = `${file} has ${plural(columns, 'column')}. Sepal reads up to ${formatCount(LIMITS.columns)}.`;
  throw new Problem('too-many-columns', message);
}

export function layoutOf(
  { declared, preview }: Pick<RowSource, 'declared' | 'preview'>,
  context: ReadContext,
): { layout: Layout; body: Row[] } {
  const { layout, body } = declared ? { layout: declared.layout, body: [] } : findLayout(preview, context);
  return { layout: withChosenNames(layout, context.options), body };
}

/** Finds the table among a source's rows and types its columns, adding to the context's warnings. */
export function assembleTable(source: RowSource, context: ReadContext): Assembled {
  const { options, warnings } = context;
  const { declared } = source;
  const { layout, body } = layoutOf(source, context);
  checkWidth(layout.header.length, context.file);
  const names = nameColumns(layout);
  const kinds = chosenKinds(names, context).map((kind, index) => kind ?? declared?.kinds[index]);
  const mayBeNumbers = (index: number): boolean => (kinds[index] ?? 'number') === 'number';

  const early = new DecimalEvidence(source.separator, context);
  const verbatim = names.map((name, index) => {
    if (!mayBeNumbers(index)) return true;
    if (source.marksNumbers) return false;
    const cells = body.map(({ line, cells }) => ({ text: cells[index] ?? '', count: 1, line }));
    return !early.addColumn(name, cells, 0);
  });
  const known = options.decimal ?? early.shown();
  const collected = source.collect(layout, verbatim, known);
  if (collected.rows === 0) throw noRows(context);
  warnings.push(...collected.warnings);

  const late = new DecimalEvidence(source.separator, context);
  collected.columns.forEach((raw, index) => {
    if (known || !mayBeNumbers(index)) return;
    late.addColumn(names[index], occurrences(raw, context), raw.plainNumbers(collected.rows));
  });
  const decimal = known ?? late.settle();
  const rows = declared ? collected.rows : dropTrailer(collected, decimal, context);

  const drafts = collected.columns.map((raw, index) => ({
    name: names[index],
    raw,
    rows,
    chosen: kinds[index],
    levelOrder: declared?.levelOrders?.[index],
    exactLabels: declared?.kinds[index] === 'category',
  }));
  const positions = names.map((_, index) => index);
  const skipped = positions.filter((index) => !layout.header[index] && isBlank(drafts[index], context));
  const kept = positions.filter((index) => !skipped.includes(index));
  if (kept.length === 0) throw noRows(context);
  warnings.push(...describeRenaming(layout, names, kept));

  const reread = (lossy: Draft[]): Draft[] => {
    const asText = drafts.map((draft) => draft.raw.verbatim || lossy.includes(draft));
    const { columns } = source.collect(layout, asText, decimal);
    return lossy.map((draft) => {
      const raw = columns[names.indexOf(draft.name)];
      for (let row = rows; row < collected.rows; row++) raw.forget(row);
      return { ...draft, raw };
    });
  };
  const { columns, dateOrder } = buildColumns(
    kept.map((index) => drafts[index]),
    decimal,
    reread,
    context,
  );
  columns.forEach((column, at) => {
    const description = layout.descriptions?.[kept[at]];
    if (description && description !== column.name) column.description = description;
  });
  reportEmpty(columns, rows, skipped, context);
  const { missingMarkers } = options;
  return {
    rows,
    columns,
    reading: {
      decimal,
      headerRow: layout.headerRow,
      ...(layout.skipsRows && { dataRow: layout.firstDataLine }),
      ...(dateOrder && { dateOrder }),
      ...(missingMarkers && { missingMarkers }),
    },
  };
}

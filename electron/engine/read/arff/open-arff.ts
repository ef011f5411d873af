import type { Layout, ReadContext } from '@shared/table/source';
import type { DecodedFile } from '../encoding';
import type { Meter } from '../meter';
import type { Opened } from '../opened';
import { readAttributes } from './attributes';
import { Instances } from './instances';
import { tokenLines } from './lines';

/** Whether the first line that is not a comment is a declaration. */
export function isArff(text: DecodedFile, meter: Meter): boolean {
  const [head] = text.chunks(meter.glance);
  const first = /^[ \t]*([^%\s].*)/m.exec(head.toString())?.[1] ?? '';
  return /^@(?:relation|attribute)(?:\s|$)/i.test(first);
}

export function openArff(text: DecodedFile, meter: Meter, context: ReadContext): Omit<Opened, 'mostRows'> {
  const { file, options } = context;
  const { attributes, dataLine } = readAttributes(tokenLines(text.chunks(meter.glance), file), file);
  const layout: Layout = {
    headerRow: dataLine,
    firstDataLine: dataLine + 1,
    header: attributes.map(({ name }) => name),
    usualCells: attributes.length,
    valueColumn: -1,
  };
  const { missingMarkers } = options;
  const dateOrder = options.dateOrder ?? attributes.find((attribute) => attribute.dateOrder)?.dateOrder;
  return {
    // Only ? is missing in ARFF, so a declared value such as NA is a label.
    context: {
      ...context,
      options: { ...options, decimal: '.', dateOrder, missingMarkers: missingMarkers ?? [] },
    },
    preview: [],
    declared: { layout, kinds: attributes.map(({ kind }) => kind) },
    walk: () => new Instances(tokenLines(text.chunks(meter.rows), file), dataLine, attributes, file),
    reading: (found) => ({
      format: 'arff',
      encoding: text.encoding,
      ...(found.dateOrder && { dateOrder: found.dateOrder }),
      ...(missingMarkers && { missingMarkers }),
    }),
  };
}

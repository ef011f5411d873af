import { posix } from 'node:path';
import { decodeXML } from 'entities/decode';
import type { Meter } from '../meter';
import { type Archive, notAWorkbook } from './archive';
import { type NumberFormat, numberFormat } from './number-format';
import { type Attributes, CellText, parseWhole } from './xml';

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

/** What the sheets of a workbook share. */
export interface Workbook {
  archive: Archive;
  /** Without those that are only a chart. */
  sheets: Sheet[];
  strings: string[];
  /** By a cell's style number. */
  formats: NumberFormat[];
  /** Old Mac workbooks count days from 1904. */
  from1904: boolean;
}

interface Link {
  id?: string;
  /** The last word of the relationship's type, such as "worksheet". */
  type: string;
  part: string;
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === '1' || attribute === 'true';
}

/** The parts that a part points to; '' is the archive itself. */
function readLinks(archive: Archive, from: string, meter: Meter): Link[] {
  const folder = posix.dirname(from);
  const list = posix.join(folder, '_rels', `${posix.basename(from)}.rels`);
  const links: Link[] = [];
  if (!archive.has(list)) return links;
  parseWhole(archive, list, meter.glance, {
    open(tag, attributes) {
      if (tag !== 'Relationship') return;
      const { Id, Type = '', Target = '' } = attributes();
      links.push({
        id: Id,
        type: posix.basename(Type),
        part: posix.resolve('/', folder, decodeXML(Target)).slice(1),
      });
    },
  });
  return links;
}

function readStrings(archive: Archive, part: string, meter: Meter): string[] {
  const strings: string[] = [];
  const text = new CellText();
  parseWhole(archive, part, meter.pass(0, 0.1), {
    open: (tag) => text.open(tag),
    text: (piece) => text.add(piece),
    close(tag) {
      text.close(tag);
      if (tag === 'si') strings.push(text.take());
    },
  });
  return strings;
}

function readFormats(archive: Archive, part: string, meter: Meter): NumberFormat[] {
  const codes = new Map<number, string>();
  const ids: number[] = [];
  let section = '';
  parseWhole(archive, part, meter.glance, {
    open(tag, attributes) {
      const { numFmtId = '0', formatCode = '' } = attributes();
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(tag)) section = tag;
      else if (tag === 'numFmt' && section === 'numFmts') codes.set(Number(numFmtId), decodeXML(formatCode));
      else if (tag === 'xf' && section === 'cellXfs') ids.push(Number(numFmtId));
    },
  });
  return ids.map((id) => numberFormat(id, codes.get(id)));
}

export function readWorkbook(archive: Archive, meter: Meter): Workbook {
  const main = readLinks(archive, '', meter).find(({ type }) => type === 'officeDocument')?.part;
  if (!main?.endsWith('.xml')) throw notAWorkbook(archive.file);
  const links = readLinks(archive, main, meter);
  const worksheets = new Map(
    links.filter(({ type }) => type === 'worksheet').map(({ id, part }) => [id, part]),
  );
  const sheets: Sheet[] = [];
  const addSheet = ({ name = '', state = 'visible', ...others }: Attributes): void => {
    const part = worksheets.get(Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1]);
    if (part) sheets.push({ name: decodeXML(name), part, hidden: state !== 'visible' });
  };
  let from1904 = false;
  parseWhole(archive, main, meter.glance, {
    open(tag, attributes) {
      if (tag === 'workbookPr') from1904 ||= isTrue(attributes().date1904);
      if (tag === 'sheet') addSheet(attributes());
    },
  });
  if (sheets.length === 0) throw notAWorkbook(archive.file);

  const [strings, styles] = ['sharedStrings', 'styles'].map(
    (wanted) => links.find(({ type, part }) => type === wanted && archive.has(part))?.part,
  );
  return {
    archive,
    sheets,
    strings: strings ? readStrings(archive, strings, meter) : [],
    formats: styles ? readFormats(archive, styles, meter) : [],
    from1904,
  };
}

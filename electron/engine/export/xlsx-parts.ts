/** What every workbook has around its sheets. */
import { zipped, type Member } from '../project/zip-writer';

export const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
const SCHEMAS = 'http://schemas.openxmlformats.org';
export const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

const sheetPart = (index: number): string => `xl/worksheets/sheet${index + 1}.xml`;
/** Number formats below this one are built in. */
export const FIRST_OWN_FORMAT = 164;

export interface StyleSheet {
  /** The codes of the number formats, from `FIRST_OWN_FORMAT` on. */
  formats: string[];
  fonts: string[];
  /** The fills and the cell styles that follow those of every workbook: two fills, and the plain style. */
  fills: string[];
  cells: string[];
}

function relationships(targets: [type: string, target: string][]): string {
  const items = targets.map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `${XML}<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items.join('')}</Relationships>`;
}

export function fillXml(pattern: string, colour?: string): string {
  const foreground = colour ? `<fgColor rgb="${colour}"/>` : '';
  return `<fill><patternFill patternType="${pattern}">${foreground}</patternFill></fill>`;
}

function stylesXml({ formats, fonts, fills, cells }: StyleSheet): string {
  const list = (name: string, items: string[]): string =>
    `<${name} count="${items.length}">${items.join('')}</${name}>`;
  const numbered = formats.map(
    (code, at) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + at}" formatCode="${code}"/>`,
  );
  return [
    `${XML}<styleSheet ${MAIN}>`,
    list('numFmts', numbered),
    list('fonts', fonts),
    list('fills', [fillXml('none'), fillXml('gray125'), ...fills]),
    list('borders', ['<border/>']),
    list('cellStyleXfs', ['<xf numFmtId="0" fontId="0"/>']),
    list('cellXfs', ['<xf numFmtId="0" fontId="0" xfId="0"/>', ...cells]),
    list('cellStyles', ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
    '</styleSheet>',
  ].join('');
}

/** All but the sheets themselves. */
function workbookParts(sheets: string[], styles: StyleSheet): Record<string, string> {
  const each = (xml: (name: string, index: number) => string): string => sheets.map(xml).join('');
  return {
    '[Content_Types].xml':
      `${XML}<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      `<Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/>` +
      `<Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>` +
      `${each((_, index) => `<Override PartName="/${sheetPart(index)}" ContentType="${TYPE}.worksheet+xml"/>`)}</Types>`,
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml':
      `${XML}<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews>` +
      `<sheets>${each((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheets.map((_, index): [string, string] => ['worksheet', `worksheets/sheet${index + 1}.xml`]),
      ['styles', 'styles.xml'],
    ]),
    'xl/styles.xml': stylesXml(styles),
  };
}

/** Each sheet is its name and the bytes of its XML. */
export function workbookBytes(
  sheets: Member[],
  styles: StyleSheet,
  compressionLevel: number,
): AsyncIterable<Uint8Array> {
  const names = sheets.map(([name]) => name);
  const members = [
    ...Object.entries(workbookParts(names, styles)).map(([part, xml]): Member => [part, [Buffer.from(xml)]]),
    ...sheets.map(([, bytes], at): Member => [sheetPart(at), bytes]),
  ];
  return zipped(members, { compressionLevel });
}

import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';

export const fixture = (name: string): Buffer =>
  readFileSync(new URL(`../../fixtures/formats/${name}`, import.meta.url));

export const penguinsCsv = readFileSync(new URL('../../../examples/penguins.csv', import.meta.url));

const htmlRows = String(penguinsCsv)
  .trim()
  .split(/\r?\n/)
  .map((line) => `<tr><td>${line.replaceAll(',', '</td><td>')}</td></tr>`);

/** Each way of saving, with the format that it is read as. */
export const PENGUINS: Record<string, [format: string, bytes: Uint8Array]> = {
  xls: ['xls', fixture('penguins.xls')],
  ods: ['ods', fixture('penguins.ods')],
  html: ['html', Buffer.from(`<table>\n${htmlRows.join('\n')}\n</table>`)],
  sav: ['sav', fixture('penguins.sav')],
  zsav: ['sav', fixture('penguins.zsav')],
  dta: ['dta', fixture('penguins.dta')],
  'big-endian dta': ['dta', fixture('penguins-114.dta')],
  parquet: ['parquet', fixture('penguins.parquet')],
  gz: ['text', gzipSync(penguinsCsv)],
  zip: [
    'text',
    zipSync({ 'data/penguins.csv': penguinsCsv, '__MACOSX/data/._penguins.csv': new Uint8Array(9) }),
  ],
  'zipped sav': ['sav', zipSync({ 'penguins.sav': fixture('penguins.sav') })],
};

import { columnOfReference } from '@shared/table/column-letters';
import type { Merge } from './merged-cells';

const MERGE_TAG = /(?<=<(?:\w+:)?)mergeCell\s+ref=["'](([A-Z]+)(\d+):[A-Z]+(\d+))["'][^<>]*>/g;
const LONGEST_MERGE_TAG = 200;

export interface SheetSurvey {
  /** Never fewer than the sheet's rows. */
  mostRows: number;
  /** Those that span several rows, from the top down. A sheet lists them only after all its rows. */
  merges: Merge[];
}

/** What must be known before a sheet's rows are read. Searching the XML takes a fraction of the time of parsing it. */
export function surveySheet(pieces: Iterable<Uint8Array>): SheetSurvey {
  const merges: Merge[] = [];
  let [rowTags, unfinished] = [0, ''];
  for (const bytes of pieces) {
    const xml = unfinished + Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
    unfinished = xml.slice(xml.lastIndexOf('>') + 1).slice(-LONGEST_MERGE_TAG);
    for (let at = xml.indexOf('row'); at >= 0; at = xml.indexOf('row', at + 3)) rowTags++;
    if (!xml.includes('mergeCell')) continue;
    for (const [, range, letters, top, bottom] of xml.matchAll(MERGE_TAG)) {
      if (Number(bottom) > Number(top))
        merges.push({ range, column: columnOfReference(letters), top: Number(top), bottom: Number(bottom) });
    }
  }
  // Each filled row has the word in its opening and its closing tag.
  return { mostRows: Math.ceil(rowTags / 2), merges: merges.sort((a, b) => a.top - b.top) };
}

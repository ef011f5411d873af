// eslint-disable-next-line @typescript-eslint/triple-slash-reference -- saxen ships no types, and every project that imports this file needs them.
/// <reference path="./saxen.d.ts" />
import { decodeXML } from 'entities/decode';
import { Parser } from 'saxen';
import type { OnProgress } from '@shared/core/progress';
import { ROW_BYTES } from '../scanner';
import { damaged, type Archive } from './archive';

export type Attributes = Partial<Record<string, string>>;

/** Tags are named without their namespace prefix. Attributes still hold their entities. */
export interface XmlListener {
  open(tag: string, attributes: () => Attributes): void;
  close?(tag: string): void;
  text?(text: string): void;
}

function localName(tag: string): string {
  return tag.slice(tag.indexOf(':') + 1);
}

/** Parses a part of the workbook, pausing after each piece of it. */
export function* parseInSteps(
  archive: Archive,
  part: string,
  progress: OnProgress,
  listener: XmlListener,
): Generator<void> {
  let bytesSinceTag = 0;
  const parser = new Parser()
    .on('openTag', (tag, attributes) => {
      bytesSinceTag = 0;
      listener.open(localName(tag), attributes);
    })
    .on('closeTag', (tag) => listener.close?.(localName(tag)))
    .on('text', (text) => listener.text?.(decodeXML(text)))
    .on('cdata', (text) => listener.text?.(text))
    .on('error', () => {
      throw damaged(archive.file);
    });
  const decoder = new TextDecoder();
  for (const bytes of archive.unpack(part, progress)) {
    // The parser goes over an unfinished tag or text again with every piece.
    if (bytesSinceTag > ROW_BYTES) throw damaged(archive.file);
    bytesSinceTag += bytes.length;
    parser.write(decoder.decode(bytes, { stream: true }));
    yield;
  }
  parser.end();
}

export function parseWhole(...parameters: Parameters<typeof parseInSteps>): void {
  Array.from(parseInSteps(...parameters));
}

/** Gathers the text of a cell or a shared string, over all its runs and without its phonetic guide. */
export class CellText {
  private gathered = '';
  private isWanted = false;
  private isPhonetic = false;
  private isInline = false;

  open(tag: string): void {
    if (tag === 'rPh') this.isPhonetic = true;
    // An inline string is the cell's value, whatever a <v> beside it says.
    if (tag === 'is') [this.gathered, this.isInline] = ['', true];
    this.isWanted = (tag === 't' || (tag === 'v' && !this.isInline)) && !this.isPhonetic;
  }

  close(tag: string): void {
    if (tag === 'rPh') this.isPhonetic = false;
    this.isWanted = false;
  }

  add(text: string): void {
    if (this.isWanted) this.gathered += text;
  }

  /** Excel writes a control character such as CR as _x000D_. */
  take(): string {
    const text = this.gathered;
    [this.gathered, this.isInline] = ['', false];
    if (!text.includes('_x')) return text;
    return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  }
}

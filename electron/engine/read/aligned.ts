import { leastIndex } from 'd3-array';
import { Scanner } from './scanner';

const MOST_LINES = 200;
/** So many lines at the top may be titles, which lie across the columns. */
const MOST_TITLES = 5;
const LONGEST_LINE = 5000;

type Span = [start: number, end: number];

function* linesOf(chunks: Iterable<Buffer>, file: string): Generator<string> {
  const scanner = new Scanner(chunks, { separator: '\t', quoting: 'none' }, undefined, file);
  while (scanner.next()) yield scanner.lines()[0].replaceAll('\t', ' ');
}

function wordsOf(line: string): Span[] {
  return Array.from(line.matchAll(/[^ ]+/g), ({ index, 0: word }) => [index, index + word.length]);
}

function merge(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  return merged;
}

/** The stretches between the places at which the first lines are all blank. */
function findColumns(lines: Iterable<string>): Span[] {
  const first: Span[][] = [];
  for (const line of lines) if (first.push(wordsOf(line.slice(0, LONGEST_LINE))) === MOST_LINES) break;
  const top = first.splice(0, Math.min(MOST_TITLES, first.length >> 1));
  return top.reduceRight((columns, words) => {
    const wider = merge([...columns, ...words]);
    return wider.length < columns.length ? columns : wider;
  }, merge(first.flat()));
}

/**
 * Rewrites a table whose columns lie at fixed places with tabs between its cells, which may be blank or hold
 * spaces. Each word goes to the nearest column.
 */
export function* alignedAsTabs(chunks: () => Iterable<Buffer>, file: string): Generator<Buffer> {
  const columns = findColumns(linesOf(chunks(), file));
  for (const line of linesOf(chunks(), file)) {
    const cells = columns.map((): string[] => []);
    for (const [start, end] of wordsOf(line)) {
      const nearest = leastIndex(columns, ([from, to]) => Math.max(from, start) - Math.min(to, end));
      (cells[Math.max(0, nearest ?? 0)] ??= []).push(line.slice(start, end));
    }
    yield Buffer.from(`${cells.map((words) => words.join(' ')).join('\t')}\n`);
  }
}

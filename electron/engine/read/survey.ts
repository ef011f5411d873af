import { CR, LF } from './bytes';

function countLineEnds(chunk: Buffer): number {
  let count = 0;
  for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) count++;
  for (let at = chunk.indexOf(CR); at >= 0; at = chunk.indexOf(CR, at + 1)) if (chunk[at + 1] !== LF) count++;
  return count;
}

/** Never fewer than a text file's rows. */
export function countLines(chunks: Iterable<Buffer>): number {
  let lines = 1;
  for (const chunk of chunks) lines += countLineEnds(chunk);
  return lines;
}

import { createHash } from 'node:crypto';
import { CR, LF } from './bytes';

export interface Survey {
  /** SHA-256. */
  hash: string;
  /** Never fewer than a text file's rows. */
  lines: number;
}

function countLineEnds(chunk: Buffer): number {
  let count = 0;
  for (let at = chunk.indexOf(LF); at >= 0; at = chunk.indexOf(LF, at + 1)) count++;
  for (let at = chunk.indexOf(CR); at >= 0; at = chunk.indexOf(CR, at + 1)) if (chunk[at + 1] !== LF) count++;
  return count;
}

/** What one pass over a file's bytes can tell, whatever they mean. */
export function surveyBytes(chunks: Iterable<Buffer>): Survey {
  const hash = createHash('sha256');
  let lines = 1;
  for (const chunk of chunks) {
    hash.update(chunk);
    lines += countLineEnds(chunk);
  }
  return { hash: hash.digest('hex'), lines };
}

import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';

const TAIL_BYTES = 65_536;

/**
 * Tells one zip from another without reading it all: its end lists every entry's checksum. A file's date would
 * not do, since syncing changes it and copying may keep it. Undefined where there is no file to read.
 */
export async function zipStamp(path: string): Promise<string | undefined> {
  try {
    const found = await stat(path);
    if (!found.isFile()) return undefined;
    const hash = createHash('sha256').update(String(found.size));
    for await (const chunk of createReadStream(path, { start: Math.max(0, found.size - TAIL_BYTES) }))
      hash.update(chunk as Buffer);
    return hash.digest('hex');
  } catch {
    return undefined;
  }
}

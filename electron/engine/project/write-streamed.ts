import { readdir, realpath, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { writeInPieces } from '../export/write-in-pieces';

/** As `writeInPieces` names its temporary files. */
const DRAFT = /^\.sepal-[0-9a-f]{12}\.tmp$/;

/** A draft that nothing has written to since this process began was left by a kill, and may be huge. */
async function clearAbandonedDrafts(path: string): Promise<void> {
  const folder = dirname(await realpath(path).catch(() => path));
  const began = Date.now() - 1000 * process.uptime();
  const drafts = (await readdir(folder).catch(() => [])).filter((name) => DRAFT.test(name));
  const clear = async (draft: string): Promise<void> => {
    if ((await stat(draft)).mtimeMs < began) await rm(draft);
  };
  await Promise.allSettled(drafts.map((name) => clear(join(folder, name))));
}

/** Writes all of the chunks or none, leaving any earlier file as it was. What `chunks` throws passes through. */
export async function writeStreamed(path: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  await clearAbandonedDrafts(path);
  await writeInPieces(path, async (sink) => {
    for await (const chunk of chunks) sink(chunk);
  });
}

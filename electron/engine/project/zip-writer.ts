import { type PassThrough, Readable } from 'node:stream';
import { ZipFile } from 'yazl';

/** Bounds the time between two looks at the cancel flag. */
const CHUNK_BYTES = 1 << 20;

/** A file in the archive. Its pieces are asked for only once the files before it are written. */
export type Member = [name: string, pieces: Iterable<Uint8Array>];

/** Cuts large pieces and joins small ones. It copies, so a piece may be overwritten by the next. */
function* evenChunks(pieces: Iterable<Uint8Array>): Generator<Buffer> {
  let [chunk, filled] = [Buffer.allocUnsafe(CHUNK_BYTES), 0];
  for (let piece of pieces) {
    while (piece.length > 0) {
      const part = piece.subarray(0, CHUNK_BYTES - filled);
      chunk.set(part, filled);
      filled += part.length;
      piece = piece.subarray(part.length);
      if (filled < CHUNK_BYTES) continue;
      yield chunk;
      [chunk, filled] = [Buffer.allocUnsafe(CHUNK_BYTES), 0];
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}

/** The bytes of a zip archive, ZIP64 where it has to be. Compressing takes ten times as long. */
export async function* zipped(members: Member[], { compressionLevel = 0 } = {}): AsyncGenerator<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const inputs = members.map(([name, pieces]) => {
    const input = Readable.from(evenChunks(pieces), { highWaterMark: 1 });
    input.on('error', (error) => output.destroy(error));
    zip.addReadStream(input, name, { compressionLevel });
    return input;
  });
  zip.end();
  try {
    yield* output as AsyncIterable<Uint8Array>;
  } finally {
    for (const input of inputs) input.destroy();
  }
}

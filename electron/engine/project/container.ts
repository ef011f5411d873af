import { z } from 'zod';
import { version } from '../../../package.json';
import { indexSchema } from './blocks';
import { Decoder, parseJson } from './decoder';
import { Encoder } from './encoder';
import { fromNewerSepal, insist, notAProject } from './refusals';
import type { ZipReader } from './zip-reader';
import type { Member } from './zip-writer';

/** Raise it only as docs/developer/project-format.md says under "Changing what is stored". */
const FORMAT = 2;
const [MANIFEST, BINARY, INDEX] = ['manifest.json', 'data.bin', 'data.json'];
/** Just under V8's limit on a string. */
const MOST_JSON_BYTES = 500_000_000;

export type Contents = 'sepal-project' | 'sepal-result' | 'sepal-table';

/** The fields that every format will have, so that any Sepal can tell that a file is too new for it. */
const headerSchema = z.looseObject({ format: z.int().min(1), sepal: z.string().max(50) });
export type Manifest = z.infer<typeof headerSchema>;

export function manifestMember(contents: Contents, fields: object = {}): Member {
  const manifest = { contents, format: FORMAT, sepal: version, ...fields };
  return [MANIFEST, [Buffer.from(JSON.stringify(manifest, null, 2))]];
}

export function dataMembers(value: object): Member[] {
  const encoder = new Encoder(value);
  return [
    [BINARY, encoder.binary()],
    [INDEX, encoder.index()],
  ];
}

export function readManifest(zip: ZipReader, contents: Contents, file: string): Manifest {
  if (!zip.has(MANIFEST) && !zip.has(BINARY)) throw notAProject(file);
  const json = parseJson(zip.whole(MANIFEST, MOST_JSON_BYTES));
  if (!z.object({ contents: z.literal(contents) }).safeParse(json).success) throw notAProject(file);
  const manifest = headerSchema.safeParse(json).data;
  insist(manifest !== undefined, 'it does not say which format it has');
  if (manifest.format > FORMAT) {
    const evidence = `Sepal ${manifest.sepal} saved it in format ${manifest.format}, and this version reads up to format ${FORMAT}`;
    throw fromNewerSepal(file, evidence);
  }
  return manifest;
}

export const isOfThisVersion = ({ format, sepal }: Manifest): boolean =>
  format === FORMAT && sepal === version;

export function isOfLaterVersion({ sepal }: Manifest): boolean {
  return sepal.localeCompare(version, 'en', { numeric: true }) > 0;
}

export function readData(zip: ZipReader): unknown {
  const index = indexSchema.safeParse(parseJson(zip.whole(INDEX, MOST_JSON_BYTES))).data;
  insist(index !== undefined, 'its list of arrays cannot be made sense of');
  return new Decoder(index, zip.sizeOf(BINARY)).decode(zip.chunks(BINARY));
}

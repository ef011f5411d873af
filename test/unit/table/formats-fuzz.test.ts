import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Problem } from '@shared/core/problem';
import { read } from './files';
import { fixture, PENGUINS } from './formats';

const FIXTURES = [
  'survey.sav',
  'survey-plain.sav',
  'survey-115.dta',
  'survey-118.dta',
  'types-none.parquet',
  'types-zstd.parquet',
  'cells.xls',
];
const FILES = [
  ...Object.entries(PENGUINS).map(([name, [, bytes]]) => [`penguins as ${name}`, bytes] as const),
  ...FIXTURES.map((name) => [name, fixture(name)] as const),
];
/** Bytes at random, and the counts that are most likely to be believed. */
const patch = fc.oneof(
  fc.uint8Array({ minLength: 1, maxLength: 4 }),
  fc.constantFrom([0, 0, 0, 0], [255, 255, 255, 255], [255, 255, 255, 127], [254, 255, 255, 255, 7]),
);

async function fuzz(bytes: Uint8Array, numRuns: number): Promise<void> {
  const anywhere = fc.noBias(fc.nat(bytes.length - 6));
  // A file describes itself at its ends.
  const nearEnd = anywhere.map((at) => (at % 2 ? at % 1000 : bytes.length - 6 - (at % 1000)));
  const patches = fc.array(fc.tuple(fc.oneof(anywhere, nearEnd), patch), { minLength: 1, maxLength: 4 });
  const endsWell = fc.asyncProperty(patches, async (changes) => {
    const damaged = Uint8Array.from(bytes);
    for (const [at, values] of changes) damaged.set(values, at);
    const outcome = await read(damaged).catch((error: unknown) => {
      if (error instanceof Problem) return error;
      throw error;
    });
    if (outcome instanceof Problem) expect(outcome.message).toContain('data.csv');
    else expect(outcome.rows).toBeGreaterThan(0);
  });
  await fc.assert(endsWell, { seed: 1, numRuns, endOnFailure: true });
}

describe.each(FILES)('%s, damaged at random,', (name, bytes) => {
  // Starting a thread takes far longer than reading these.
  const runs = /xls|ods|html|parquet/.test(name) ? 3 : 60;
  test('is read or refused', () => fuzz(bytes, runs), 120_000);
  test('is read or refused in a long run @release', () => fuzz(bytes, 30 * runs), 900_000);
});

import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readTable } from '../../../electron/engine/read/read-table';

const folder = mkdtempSync(join(tmpdir(), 'sepal-hash-'));
const path = join(folder, 'large.csv');
const text = `x,note\n${`1.5,${'a'.repeat(1000)}\n`.repeat(9000)}`;
writeFileSync(path, text);
afterAll(() => rmSync(folder, { recursive: true }));

test('a file of many chunks has its SHA-256', async () => {
  const { hash } = await readTable(path, {}, () => {});
  expect(hash).toBe(createHash('sha256').update(text).digest('hex'));
});

test('reading it can be cancelled halfway', async () => {
  const cancelHalfway = (share: number): void => {
    if (share > 0.5) throw new Error('Cancelled');
  };
  await expect(readTable(path, {}, cancelHalfway)).rejects.toThrow('Cancelled');
});

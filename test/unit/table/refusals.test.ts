import { appendFileSync, chmodSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readTable } from '../../../electron/engine/read/read-table';
import { folder, read, refusal, save } from './files';

const open = (path: string): ReturnType<typeof readTable> => readTable(path, {}, () => {});
const rows = (count: number): string => '1,2\n'.repeat(count);

test.each<[string, string, string | Uint8Array, string]>([
  ['no bytes', 'empty-file', '', 'empty'],
  ['only blanks', 'empty-file', '\ufeff \n,,\n', 'empty'],
  ['packed bytes of no known format', 'binary-file', gzipSync(rows(100)).subarray(1), 'not a text file'],
  ['only zero bytes', 'binary-file', new Uint8Array(500), 'not a text file'],
  ['only a header', 'no-rows', 'a,b\n\n', 'no rows'],
  ['Inf', 'infinite-value', 'a,b\n1,2\n3,-Inf', '“b” holds an infinite value, “-Inf”, on line 3'],
  ['1e999', 'infinite-value', 'a,b\n1e999,2', 'line 2'],
  ['a quote that leaves half a row', 'unclosed-quote', 'a,b\n1,2\n3,"x\ny\n4,z\n', 'line 3'],
  ['a long row', 'ragged-row', 'a,b\n1,"x\ny"\n1,2,3\n4,5', 'Line 4'],
  ['a long first row', 'ragged-row', 'a,b\n1,2,3\n4,5\n6,7', 'Line 2'],
  ['a long only row', 'ragged-row', 'a,b\n1,2,3', 'Line 2'],
  ['a cell missing mid-row', 'ragged-row', 'a,b,c\n1,2,x\n3,y\n4,5,x\n', 'Line 3'],
  ['a gap among spaces', 'ragged-row', `a b c\n${'1 2 3\n'.repeat(9)}1 2\n1 2 3\n`, 'Line 11'],
  ['rows all longer than the header', 'ragged-row', 'a,b\n1,2,3,4\n5,6,7,8', 'Line 2'],
  ['an endless line', 'row-too-long', 'x'.repeat(5_000_000), 'Line 1'],
])('a file with %s is refused as %s', async (_, code, content, words) => {
  const problem = await refusal(read(content));
  expect(problem.code).toBe(code);
  expect(problem.message).toContain(words);
});

test('a missing file and a folder are told apart', async () => {
  expect((await refusal(open(join(folder, 'gone.csv')), 'gone.csv')).code).toBe('file-not-found');
  mkdirSync(join(folder, 'tables'));
  expect((await refusal(open(join(folder, 'tables')), 'tables')).code).toBe('not-a-file');
});

test.runIf(process.getuid?.())(
  'a file that may not be read says so (the superuser may read any)',
  async () => {
    const path = save('a,b\n1,2');
    chmodSync(path, 0);
    const { code } = await refusal(open(path));
    chmodSync(path, 0o600);
    expect(code).toBe('no-permission');
  },
);

test('a file that grows while it is read is refused', async () => {
  const path = save(`a,b\n${rows(10)}`);
  expect((await refusal(readTable(path, {}, () => appendFileSync(path, rows(1))))).code).toBe('file-changed');
});

test('corrections that cannot apply are refused', async () => {
  expect((await refusal(read('a,b\n1,2', { headerRow: 9 }))).code).toBe('header-row');
  expect((await refusal(read('a,b\n1,2', { separator: '"' }))).code).toBe('bad-separator');
});

test('progress rises from 0 to 1', async () => {
  const shares: number[] = [];
  await readTable(save(`a,b\n${rows(300_000)}`), {}, (share) => shares.push(share));
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
  expect(new Set(shares).size).toBeGreaterThan(10);
});

test.runIf(process.platform === 'linux')(
  'cancelling at any point lets the error through and closes the file',
  async () => {
    const path = save(`a,b\n${rows(50)}`);
    let calls = 0;
    await readTable(path, {}, () => calls++);
    const openFiles = readdirSync('/proc/self/fd').length;
    const cancelled = new Error('cancelled');
    for (let stop = 0; stop < calls; stop++) {
      let left = stop;
      const reading = readTable(path, {}, () => {
        if (left-- === 0) throw cancelled;
      });
      await expect(reading).rejects.toBe(cancelled);
    }
    expect(readdirSync('/proc/self/fd').length).toBe(openFiles);
  },
);

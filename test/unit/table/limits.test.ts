import { expect, test, vi } from 'vitest';
import { read, refusal } from './files';

// Small limits, so that both sides of each can be tried quickly.
vi.mock('@shared/core/limits', () => ({
  LIMITS: { fileBytes: 100_000, rows: 1000, columns: 50, cells: 5000 },
}));

const grid = (rows: number, columns: number): string =>
  `${'a,'.repeat(columns - 1)}a\n${`${'1,'.repeat(columns - 1)}1\n`.repeat(rows)}`;

test.each([
  ['too-many-rows', grid(1000, 2), grid(1001, 2), '1,000 rows'],
  ['too-many-columns', grid(2, 50), grid(2, 51), '51 columns'],
  ['too-many-cells', grid(500, 10), grid(501, 10), '5,000 cells'],
  ['file-too-large', grid(2, 2).padEnd(100_000), grid(2, 2).padEnd(100_001), 'GB'],
])('a table at the limit is read, and one past it is refused as %s', async (code, at, past, words) => {
  await expect(read(at)).resolves.toHaveProperty('name', 'data.csv');
  const problem = await refusal(read(past));
  expect(problem.code).toBe(code);
  expect(problem.message).toContain(words);
});

test('empty rows and columns, and line breaks in cells, count towards no limit', async () => {
  expect((await read(`a,b\n${'1,"x\ny"\n,\n'.repeat(1000)}`)).rows).toBe(1000);
  expect((await read(grid(3, 2).replaceAll('\n', `${','.repeat(99)}\n`))).columns).toHaveLength(2);
});

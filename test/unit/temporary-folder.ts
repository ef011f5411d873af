import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Whatever the tests write to the temporary folder goes when they end. */
export default function setUp() {
  const folder = mkdtempSync(join(tmpdir(), 'sepal-'));
  process.env.TMPDIR = process.env.TEMP = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

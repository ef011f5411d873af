import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';

/** Pasted rows become a file, so that they are read like any other. It is private, and goes when Sepal quits. */
export async function savePasted(text: string): Promise<string> {
  const parent = join(app.getPath('userData'), 'pasted');
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'rows-'));
  app.once('will-quit', () => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, 'Pasted rows.tsv');
  await writeFile(path, text);
  return path;
}

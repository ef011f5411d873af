import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isOpen } from '@shared/binding/change';
import { unwrap } from '@shared/core/problem';
import { loans, toCsv } from '../../loans';
import { scratchFolder, sourceOf, startEngine } from '../engine/support';

export const OLD = loans(0, 240);
export const NEW = loans(240, 480);
export const each = (change, rows = NEW) => rows.map((row, at) => ({ ...row, ...change(row, at) }));
export const renamed = (names, rows = NEW) =>
  rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([name, cell]) => [names[name] ?? name, cell])),
  );
export const without = (name) =>
  NEW.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => key !== name)));
const answers = (...texts) =>
  texts.map((text) => ({ do: text.split(' ')[0], what: text.slice(text.indexOf(' ') + 1) }));

export async function onLoans({ steps = [], task = {}, models = [], reading = null, old = toCsv(OLD) } = {}) {
  const started = startEngine();
  const { engine, window } = started;
  const folder = scratchFolder();
  let count = 0;
  const write = (contents, name = `${++count}.csv`) => {
    writeFileSync(join(folder, name), typeof contents === 'string' ? contents : toCsv(contents));
    return join(folder, name);
  };

  await window.open(write(old, 'old.csv'));
  if (reading) unwrap(await engine.changeTable({ do: 'read', options: reading }));
  for (const step of steps)
    unwrap(
      await engine.changeTable({
        do: 'add-step',
        step:
          typeof step === 'function'
            ? step((rows) => ({ source: sourceOf(write(rows)), reading: {} }))
            : step,
      }),
    );
  window.editTask(task);
  window.edit({ models });
  await window.settled();
  const wanted = (rows, given, path = write(rows)) => ({
    file: { source: sourceOf(path), reading: window.work.reading },
    answers: answers(...given),
  });
  const changes = async (rows, ...given) =>
    unwrap(await engine.previewReplacement(wanted(rows, given))).changes;
  return {
    ...started,
    folder,
    wanted,
    changes,
    codes: async (...args) =>
      (await changes(...args)).map((change) => change.code + (isOpen(change) ? '?' : '')),
    async replace(rows, ...given) {
      unwrap(await engine.replaceTable(wanted(rows, given)));
      await window.settled();
      return window.work;
    },
  };
}

export const RATIO = { do: 'formula', name: 'ratio', formula: 'debt / income' };
export const LOG = { do: 'log', column: 'income', plusOne: false };
export const TERMS = {
  terms: [{ kind: 'spline', feature: 'debt', df: 3 }],
  units: [{ feature: 'debt', per: 100 }],
};

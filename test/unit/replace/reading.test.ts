import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isOpen } from '@shared/binding/change';
import { unwrap } from '@shared/core/problem';
import { writeRows } from '../../../electron/engine/export/write-rows';
import { toCsv } from '../../loans';
import { model } from '../engine/support';
import { each, NEW, OLD, onLoans, RATIO, renamed } from './support';

describe('the reading', () => {
  test('the same rows saved another way give the same result', async () => {
    const { engine, window, folder, wanted, replace } = await onLoans({
      steps: [RATIO],
      models: [model('a', 'logistic')],
    });
    await replace(NEW);
    const { evaluation } = window.stateOf('a');
    await replace(toCsv(NEW).replaceAll(',', ';').replaceAll('.', ','));
    expect([window.work.reading, window.stateOf('a').evaluation]).toEqual([{}, evaluation]);
    await writeRows(join(folder, 'new.xlsx'), Object.keys(NEW[0]), NEW.map(Object.values));
    const workbook = wanted(null, [], join(folder, 'new.xlsx'));
    const onSheet = { ...workbook, file: { ...workbook.file, reading: { sheet: 'June' } } };
    const [{ code, choices }] = unwrap(await engine.previewReplacement(onSheet)).changes.filter(isOpen);
    expect(code).toBe('sheet-gone');
    unwrap(await engine.replaceTable({ ...onSheet, answers: choices }));
    await window.settled();
    expect(window.stateOf('a').evaluation).toEqual(evaluation);
  });

  test('what the user set is kept, under a column’s new name too, and is asked about where it spoils the file', async () => {
    const { codes, replace } = await onLoans({
      reading: { separator: ',', kinds: [{ column: 'id', kind: 'text' }] },
    });
    expect((await replace(renamed({ id: 'ID' }))).reading).toEqual({
      separator: ',',
      kinds: [{ column: 'ID', kind: 'text' }],
    });
    const tabbed = toCsv(renamed({ id: 'ID' })).replaceAll(',', '\t');
    expect(await codes(tabbed)).toEqual(['reading-misfit?']);
    expect((await replace(tabbed, 'detect reading')).reading.separator).toBeUndefined();
  });

  test('dates that could be read either way are read as in the old file', async () => {
    const dated = (days, rows) =>
      each((_, at) => ({ day: `${10 + (at % days)}/0${1 + (at % 9)}/2026` }), rows);
    const { codes, replace } = await onLoans({
      old: toCsv(dated(18, OLD)),
      task: { target: 'default', classes: ['bad', 'good'], features: ['debt'] },
    });
    expect(await codes(dated(1, NEW))).toEqual(['reading-as-before']);
    expect((await replace(dated(1, NEW))).reading.dateOrder).toBe('dmy');
  });

  test('a file that cannot be read says why, and only a header like the table’s is offered the work', async () => {
    const { engine, wanted, changes } = await onLoans();
    expect((await changes('')).map(isOpen)).toEqual([true]);
    const isOffered = (rows) => engine.hasSameColumns(wanted(rows, []).file.source);
    expect([
      await isOffered(renamed({ debt: 'owed' })),
      await isOffered('a,b\n1,2\n'),
      await isOffered(''),
    ]).toEqual([true, false, false]);
  });
});

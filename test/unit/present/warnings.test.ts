import { expect, test } from 'vitest';
import { concerning, foldWarnings, unanswered } from '@shared/present/warnings';

const stray = (column, cells = 1) => ({ code: 'stray-cells', column, message: `${column} has ${cells}.` });

test('three warnings of a kind share a line that names their columns, and two do not', () => {
  expect(foldWarnings([stray('a'), stray('b')])).toHaveLength(2);
  expect(foldWarnings([stray('a'), stray('b'), stray('c')])).toMatchObject([
    { message: 'a has 1. There are warnings like this for “b” and “c”.' },
  ]);
});

test('an answered warning is raised again once its facts change', () => {
  const work = { accepted: [stray('a').message] };
  expect(unanswered([stray('a'), stray('a', 500)], work)).toEqual([stray('a', 500)]);
});

test('a warning about no one column concerns any use of the table', () => {
  const general = { code: 'cut-off', message: 'The file ends early.' };
  expect(concerning([stray('a'), stray('b'), general], ['b'])).toEqual([stray('b'), general]);
});

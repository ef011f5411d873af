import { expect, test } from 'vitest';
import { decimalPadding, headPadding } from '@shared/present/grid-alignment';
import { gridHtml, gridText } from '@shared/present/grid-clipboard';

const gridOf = (...rows) => ({ head: ['Term', 'Value'], rows, nameColumns: 1 });
const paddingOf = (...cells) => decimalPadding(gridOf(...cells.map((cell) => ['1.5', cell])))[1];

test('a number is padded with what it lacks after its point, and words are not', () => {
  expect(paddingOf('0.125', '-12.5', '1,200', '<0.001', 'n/a')).toEqual(['', '00', '.000', '', '']);
  expect(paddingOf('12.5%', '100%')).toEqual(['', '.0']);
  expect(paddingOf('1.5 to 2.25', '10 to 20')).toEqual(['', '..00']);
  expect(paddingOf('300', '5.1 (0.2)', '12 (4.0%)')).toEqual(['', '', '']);
  expect(paddingOf('1st class', '2.5')).toEqual(['', '']);
});

test('a heading ends where most of its numbers do', () => {
  expect(headPadding(paddingOf('1.25', '2.50', '0.00012'))).toBe('000');
});

test('copied text has a cell for each cell, and no formula', () => {
  const grid = gridOf(['=1+1', '-0.5'], ['a\t=b\nc', '-1 to 2'], ['"=2"', '5%'], [' @x', '–']);
  expect(gridText(grid)).toBe(`Term\tValue\n'=1+1\t-0.5\na =b c\t'-1 to 2\n"""=2"""\t5%\n' @x\t–`);
});

test('copied HTML keeps names as text and numbers as numbers', () => {
  const html = gridHtml(gridOf(['<b>&', '-0.5'], ['=1+1', '1-2'], ['007', '1,200']));
  const cells = [...html.matchAll(/<td style="([^"]*)">(.*?)<\/td>/g)];
  expect(cells.map(([, style, text]) => [text, style.includes('mso-number-format')])).toEqual([
    ['&#60;b&#62;&#38;', true],
    ['-0.5', false],
    ['&#8203;=1+1', true],
    ['1-2', true],
    ['007', true],
    ['1,200', false],
  ]);
});

import { expect, test } from 'vitest';
import { matchNames } from '../../../electron/cli/names';

const KNOWN = ['age', 'sex', 'body', 'mass', 'body mass', 'home town', 'town hall', 'home', 'weight, kg'];

test.each([
  ['age,SEX', ['age', 'sex']],
  ['age,weight, kg', ['age', 'weight, kg']],
  ['body mass', ['body mass']],
  ['body,mass', ['body', 'mass']],
  ['age,body mass', ['age', 'body mass']],
  ['', []],
])('“%s” is split at its commas', (typed, names) => expect(matchNames(typed, KNOWN)).toEqual(names));

test.each([
  ['age Sex', ['age', 'sex']],
  ['age home town sex', ['age', 'home town', 'sex']],
  ['home town hall', ['home', 'town hall']],
  ['weight, kg age', ['weight, kg', 'age']],
])('“%s”, as PowerShell passes a list, is split into known names', (typed, names) =>
  expect(matchNames(typed, KNOWN)).toEqual(names),
);

test('an unknown name stays whole, for the error to quote', () => {
  expect(matchNames('age group', KNOWN)).toEqual(['age group']);
  expect(matchNames('sex,age mass', KNOWN)).toEqual(['sex', 'age mass']);
});

test('spaces that can be read in two ways are refused', () => {
  expect(() => matchNames('age body mass', KNOWN)).toThrow(/more than one way.*in quotes/);
});

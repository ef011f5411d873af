import { cholesky, dampedCholesky, inverseColumns, solveInPlace } from '@shared/numerics/algebra/cholesky';
import { dot } from '@shared/numerics/algebra/vectors';
import { expect, test } from 'vitest';
import { ignore } from '../support';

const factor = cholesky(Float64Array.of(4, 0, 0, 2, 5, 0, -2, 5, 11), new Float64Array(3), ignore);

test('the factor comes from the lower triangle alone', () => {
  expect([...factor.lower]).toEqual([2, 0, 0, 1, 2, 0, -1, 3, 1]);
});

test('it solves a system', () => {
  const b = Float64Array.of(2, 27, 41);
  solveInPlace(factor, b);
  expect([...b]).toEqual([1, 2, 3]);
});

test("the products of its inverse's columns are the matrix's inverse", () => {
  const columns = inverseColumns(factor, ignore);
  expect(columns.map((column) => 16 * dot(column, columns[0]))).toEqual([30, -32, 20]);
});

test('a singular matrix has no factor until the ridge outweighs rounding', () => {
  const singular = Float64Array.of(1, 1, 1, 1);
  expect(cholesky(singular, new Float64Array(2), ignore)).toBeNull();
  expect(dampedCholesky(singular, Float64Array.of(1e-20, 1e-20), ignore).lower[3]).toBeGreaterThan(0);
});

/** A table of loans, for the tests of a table that comes again each month. A row depends on its number alone. */

function uniform(row, draw) {
  const wave = 43_758.5453 * Math.sin(12.9898 * row + 78.233 * draw);
  return wave - Math.floor(wave);
}

function loan(id) {
  const income = Math.round(2_000_000 + 6_000_000 * uniform(id, 1)) / 100;
  const debt = Math.round(500 + 24_000 * uniform(id, 2));
  const home = ['own', 'rent', 'free'][Math.floor(3 * uniform(id, 3))];
  const logOdds = -3.5 + (7 * debt) / income + (home === 'rent' ? 0.8 : 0);
  return { id, income, debt, home, default: uniform(id, 4) < 1 / (1 + Math.exp(-logOdds)) ? 'bad' : 'good' };
}

export const loans = (from, to) => Array.from({ length: to - from }, (_, at) => loan(from + at));

export const toCsv = (rows) => `${[Object.keys(rows[0]), ...rows.map(Object.values)].join('\n')}\n`;

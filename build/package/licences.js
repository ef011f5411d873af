import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../paths.js';

/** @typedef {{ name: string, version: string, identifier?: string, text?: string }} Library */

export const LICENCES_FILE = 'THIRD-PARTY-LICENCES.txt';
/** Vite lists what a script imports, and the font comes in through a style sheet. */
const FONT = 'node_modules/@fontsource/inter';

/** @param {string[]} path */
const read = (...path) => readFileSync(join(root, ...path), 'utf8');

/**
 * What Vite found in a bundle as it built it.
 * @param {string} bundle
 * @returns {Library[]}
 */
function librariesIn(bundle) {
  const lists = readdirSync(join(root, 'out', bundle, '.licences'));
  const libraries = lists.flatMap((list) => JSON.parse(read('out', bundle, '.licences', list)));
  if (bundle !== 'renderer') return libraries;
  const { name, version, license } = JSON.parse(read(FONT, 'package.json'));
  return [...libraries, { name, version, identifier: license, text: read(FONT, 'LICENSE').trim() }];
}

/**
 * Writes the example tables' credits and the bundles' licences, each text once under all that share it.
 * @param {string[]} bundles
 * @param {string} folder
 */
export function writeLicences(bundles, folder) {
  /** @type {Map<string, Set<string>>} */
  const namesByText = new Map();
  for (const { name, version, identifier, text } of bundles.flatMap(librariesIn)) {
    const terms = text ?? identifier;
    if (!terms) throw new Error(`${name} states no licence, so it cannot be shipped.`);
    namesByText.set(terms, (namesByText.get(terms) ?? new Set()).add(`${name} ${version}`));
  }
  const sections = [...namesByText].map(([text, names]) => `${[...names].join('\n')}\n\n${text}\n`);
  const credits = `${read('examples', 'README.md')}\n${read('examples', 'Apache-2.0.txt')}`;
  writeFileSync(join(folder, LICENCES_FILE), [credits, ...sections].join(`\n${'='.repeat(80)}\n\n`));
}

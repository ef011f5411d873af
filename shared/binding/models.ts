import { quote } from '../core/format';
import { attemptNow } from '../core/problem';
import { describeTerm, featuresOfTerm, renameInTerms, type ModelTerm } from '../core/work/term';
import type { Model } from '../core/work/work';
import { isNumeric } from '../table/table';
import { checkTerm } from '../task/own-terms';
import type { ChangeList } from './change';
import type { Successor } from './task';

/** The model, with its own features, terms and units under the new names. */
export function bindModel(model: Model, successor: Successor, list: ChangeList): Model {
  function fits(term: ModelTerm): boolean {
    const columns = featuresOfTerm(term).map(successor);
    const isSound =
      columns.every((column) => column !== undefined) && attemptNow(() => checkTerm(term, columns)).ok;
    if (!isSound)
      list.note(
        'term-misfit',
        `${quote(model.name)} loses a term that no longer fits: ${describeTerm(term)}.`,
      );
    return isSound;
  }
  const { without, terms, units } = model;
  const kept = {
    ...model,
    ...(without && { without: without.filter(successor) }),
    ...(terms && { terms: terms.filter(fits) }),
  };
  const bound = renameInTerms(kept, (name) => successor(name)?.name ?? name);
  if (!units) return bound;
  return {
    ...bound,
    units: units.flatMap(({ feature, per }) => {
      const column = successor(feature);
      if (column && isNumeric(column)) return { feature: column.name, per };
      list.note(
        'unit-misfit',
        `${quote(model.name)} loses its unit for ${quote(feature)}, which is ${column ? 'no longer a number' : 'gone'}.`,
      );
      return [];
    }),
  };
}

/** A recalibration corrects one fit, and the refit learns the new rows' level for itself. */
export function withoutRecalibrations(models: Model[], list: ChangeList): Model[] {
  const taken = new Set(models.map(({ name }) => name));
  return models.map(({ recalibration, ...model }) => {
    if (!recalibration) return model;
    const stem = model.name.replace(/recalibrated( \d+)?$/, 'refitted');
    let name = stem;
    for (let copy = 2; name !== model.name && taken.has(name); copy++) name = `${stem} ${copy}`;
    taken.add(name);
    const renamed = name === model.name ? '' : `, as ${quote(name)}`;
    list.note(
      'recalibration-dropped',
      `${quote(model.name)} is fitted again without its recalibration on ${quote(recalibration.file)}${renamed}.`,
    );
    return { ...model, name };
  });
}

import type { StepOf } from '../core/work/step';
import { stemOf } from '../core/work/work';
import { allOf, anyOf, below, blankIf, call, choose, isBlank } from '../expression/stages/build';
import type { Exact } from '../expression/stages/operations';
import type { Stage, Stages } from '../expression/stages/stages';
import { isNumeric, type Table } from '../table/table';
import { findColumn } from '../task/dataset';
import { labelCell, numericCell } from './cells';
import { matchedLevel } from './levels';
import { asLabel, preparedColumn, type Prepared, type PreparedColumns } from './steps';
import { lowerCase } from './texts';

/** A further input. Its rows go through stages of their own. */
export interface JoinedTable {
  name: string;
  stages: Stage[];
  /** The names of the stages that are looked up, after that of the key. */
  outputs: string[];
}

/** A longer ID would lose digits as a number. */
const LONGEST_NUMBER = 15;
const KEY_SEPARATOR = '\u241f';

/** As `plainKey`, for the parts of a key together. */
function keyOf(parts: Prepared[], known: string[], stages: Stages): Exact {
  const texts = parts.map((part) => {
    const label = asLabel(part, 'key', stages);
    if (part.type !== 'text') return label;
    const small = lowerCase(label, known, 'key', stages);
    const number = stages.add('key as a number', call('parseNumber', small));
    const isPlain = allOf(
      call('<=', call('length', small), LONGEST_NUMBER),
      below(call('position', small, 'e'), 1),
    );
    return stages.add(
      'key',
      choose(allOf(call('not', isBlank(number)), isPlain), call('numberText', number), small),
    );
  });
  if (texts.length === 1) return texts[0];
  return stages.add(
    'key',
    blankIf([anyOf(...texts.map(isBlank))], call('&', ...texts.flatMap((text) => [text, KEY_SEPARATOR]))),
  );
}

/** Adds the step's columns to `columns`, as far as they are `wanted`. `place` counts the joins before it. */
export function joinStages(
  step: StepOf<'join'>,
  file: Table,
  place: number,
  { columns, wanted }: { columns: PreparedColumns; wanted: Set<string> },
  stages: Stages,
): JoinedTable {
  const read = (name: string, isKey: boolean): Prepared => {
    const column = findColumn(file, name);
    if (isNumeric(column))
      return { type: column.kind, value: numericCell(name, column.kind, file.reading, stages).value };
    const label = labelCell(name, column.levels, file.reading, stages);
    return {
      type: 'text',
      value:
        isKey || column.kind === 'text' ? label : matchedLevel(name, label, column.levels, false, stages),
    };
  };
  const known = step.keys.flatMap(({ other }) => {
    const column = findColumn(file, other);
    return isNumeric(column) ? [] : column.levels;
  });
  const own = keyOf(
    step.keys.map(({ column }) => preparedColumn(columns, column)),
    known,
    stages,
  );
  const outputs = [
    stages.keep(
      'joined key',
      keyOf(
        step.keys.map(({ other }) => read(other, true)),
        known,
        stages,
      ),
    ).name,
  ];
  for (const { other, name } of step.columns.filter((column) => wanted.has(column.name))) {
    const { type, value } = read(other, false);
    const output = stages.keep(name, value).name;
    outputs.push(output);
    columns.set(name, {
      type,
      value: stages.add(name, { ...call('joined', own, place, output), type: value.type }),
    });
  }
  return { name: stemOf(step.file.source.name), stages: stages.behind(outputs), outputs };
}

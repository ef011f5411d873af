import { formatCount, quote } from '../../core/format';
import { Problem } from '../../core/problem';
import type { Stage } from '../../expression/stages/stages';
import { distinctNames } from '../../table/added-names';
import { calculationOf, type Calculation, type ExportedModel } from '../calculation';
import { describeRule } from '../describe';
import { samplesOf, type SampleCell, type SampleTable } from '../samples';
import { DEFAULT_TABLE, DIALECTS, type Dialect, type SqlDialect } from './dialects';
import { joinName, SOURCE, sqlConstant, sqlOf, sqlType } from './expression';
import { layersOf, type Layer } from './layers';

/** Keeps a planner from writing each stage out again wherever it is read, which grows exponentially. */
const FENCES = { sqlite: ['AS (', 'LIMIT -1 OFFSET 0)'], postgres: ['AS MATERIALIZED (', ')'] };

/** The planner compiles a query that it expects to be costly, and compiling a forest takes far longer than running it. */
const WITHOUT_JIT = `-- Every row passes, but the planner expects few to, and so does not stop to compile the model.
WHERE num_nulls(${SOURCE}) = 0 AND num_nonnulls(${SOURCE}) = 1`;

const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]/gu, ' ');
const comment = (text: string): string => `-- ${oneLine(text).replaceAll('$(', '$ (')}`.trimEnd();
const bytesOf = (text: string): number =>
  encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd')).replace(/%../g, '.').length;

/** A name that the database would cut short ends in its number, so that it stays apart from the others. */
function fitting(names: string[], { longestName }: Dialect): string[] {
  return names.map((name, at) => {
    if (bytesOf(name) <= longestName) return name;
    const [letters, end] = [Array.from(name), `~${at})`];
    while (bytesOf(letters.join('') + end) > longestName) letters.pop();
    return letters.join('') + end;
  });
}

/** Writes the parts of one statement. */
class Writer {
  readonly dialect: Dialect;

  constructor(
    private readonly id: SqlDialect,
    private readonly calculation: Calculation,
  ) {
    this.dialect = DIALECTS[id];
  }

  /** The tables that joins look their rows up in, as common table expressions. */
  joins(): string[] {
    return this.calculation.joins.flatMap(({ name, stages, outputs }, place) => {
      const [own, table] = [joinName(place), `${this.dialect.name(name)} AS ${SOURCE}`];
      const select = `SELECT ${outputs.join(', ')} FROM`;
      if (this.id === 'sqlserver') return `${own} AS (${select} ${table}\n${this.applied(stages, outputs)})`;
      const chain = this.chained(own, stages, outputs, this.id, table);
      return [...chain, `${own} AS MATERIALIZED (${select} ${own}_${chain.length})`];
    });
  }

  /** The stages see one row at a time, so that the table may have any further columns, and keeps its order. */
  select(table: string, names: string[]): string {
    const { stages, outputs } = this.calculation;
    const head = (valueOf: (output: string, at: number) => string): string => {
      const added = outputs.map(
        (output, at) => `  ${valueOf(output, at)} AS ${this.dialect.name(names[at])}`,
      );
      return `SELECT ${SOURCE}.*,\n${added.join(',\n')}\nFROM ${table} AS ${SOURCE}`;
    };
    if (this.id === 'sqlserver') {
      const layers = layersOf(stages, outputs);
      const layerOf = (output: string): number =>
        layers.findIndex((layer) => layer.stages.some(({ name }) => name === output));
      return `${head((output) => `sepal_stage_${layerOf(output) + 1}.${output}`)}\n${this.applied(stages, outputs)}`;
    }
    const chain = this.chained('sepal_stage', stages, outputs, this.id);
    const inner = (list: string): string =>
      `(\nWITH ${chain.join(',\n')}\nSELECT ${list} FROM sepal_stage_${chain.length}\n)`;
    if (this.id === 'postgres')
      return `${head((output) => `model.${output}`)}\nCROSS JOIN LATERAL ${inner(outputs.join(', '))} AS model\n${WITHOUT_JIT}`;
    // SQLite has no lateral join, but a table-valued function may read the row.
    const packed = inner(`json_array(json_array(${outputs.join(', ')}))`);
    return `${head((_, at) => `json_extract(model.value, '$[${at}]')`)}\nCROSS JOIN json_each(${packed}) AS model`;
  }

  /** A common table expression that stands in for the table of that name. */
  sample(name: string, { head, rows }: SampleTable): string {
    const { dialect } = this;
    const names = head.map((own, at) => (own.startsWith('expected ') ? fitting(head, dialect)[at] : own));
    const columns = names.map((own) => dialect.name(oneLine(own))).join(', ');
    const literal = (cell: SampleCell): string => (cell === null ? 'NULL' : sqlConstant(cell, dialect));
    const lines = rows.map((cells) => `  (${cells.map(literal).join(', ')})`);
    const [open, close] =
      this.id === 'sqlserver' ? ['SELECT * FROM (VALUES', `) AS sample (${columns}))`] : ['VALUES', ')'];
    return [`${dialect.name(oneLine(name))} (${columns}) AS (${open}`, lines.join(',\n'), close].join('\n');
  }

  private columns({ stages }: Layer, carried: string[]): string {
    const { dialect, calculation } = this;
    if (stages.length + carried.length > dialect.mostColumns)
      throw new Problem(
        'too-large-to-export',
        `This model needs more than the ${formatCount(dialect.mostColumns)} columns that ${dialect.label} allows in a query. Fit it with fewer features.`,
      );
    const computed = stages.map(({ name, expression }) => {
      const sql = sqlOf(expression, dialect, calculation.joins);
      return `${expression.is === 'constant' ? `CAST(${sql} AS ${sqlType(expression, dialect)})` : sql} AS ${name}`;
    });
    return [...(carried.length > 0 ? [carried.join(', ')] : []), ...computed].join(',\n    ');
  }

  private chained(
    stem: string,
    stages: Stage[],
    outputs: string[],
    id: keyof typeof FENCES,
    table?: string,
  ): string[] {
    return layersOf(stages, outputs).map((layer, at) => {
      const from = at === 0 ? table : `${stem}_${at}`;
      const [open, close] = FENCES[id];
      return `${stem}_${at + 1} ${open}\n  SELECT ${this.columns(layer, layer.carried)}\n  ${from ? `FROM ${from} ` : ''}${close}`;
    });
  }

  private applied(stages: Stage[], outputs: string[]): string {
    return layersOf(stages, outputs)
      .map(
        (layer, at) =>
          `CROSS APPLY (\n  SELECT TOP (1) ${this.columns(layer, [])}\n) AS sepal_stage_${at + 1}`,
      )
      .join('\n');
  }
}

/** One SELECT that gives the table's own columns, `predicted` and each `p(CLASS)`. A dot in `table` follows its schema. */
export function modelAsSql(model: ExportedModel, id: SqlDialect, table: string = DEFAULT_TABLE): string {
  const parts = table.split('.');
  if (parts.some((part) => part.trim() === ''))
    throw new Problem('bad-value', `${quote(table)} is not the name of a table.`);
  const { fit, inputs } = model.predictor;
  const calculation = calculationOf(model);
  const writer = new Writer(id, calculation);
  const { dialect } = writer;
  const names = fitting(
    distinctNames(['predicted', ...fit.classes.map((name) => `p(${name})`)], model.columns),
    dialect,
  );

  const samples = samplesOf(model);
  const joins = writer.joins();
  const standIns = [...new Map([[parts[parts.length - 1], samples], ...samples.joined])].map(([name, rows]) =>
    writer.sample(name, rows),
  );
  const check = (joins.length > 0 ? `${standIns.join(',\n')},` : `WITH ${standIns.join(',\n')}`)
    .split('\n')
    .map((line) => `--> ${line}`);
  const notes = [
    `${quote(model.name)} predicts ${quote(model.target)}. Exported by Sepal for ${dialect.needs}.`,
    describeRule(model.predictor),
    '',
    `It reads these columns of ${quote(table)}:`,
    ...inputs.map(({ name, kind }) => `  ${name} (${kind})`),
    ...calculation.joins.map(
      ({ name }) => `It also reads the table ${quote(name)}, with the columns of the file that was joined.`,
    ),
    'A row gets NULL where a number or a date is written in a way that cannot be read here, such as 12 kg.',
    '',
    `To check it, remove the arrow from the start of each line below${parts.length > 1 ? ', and the schema from the table’s name' : ''}. Made-up rows`,
    'then stand in for the table, and each shows what Sepal expects beside what the database computes.',
  ];
  return [
    ...notes.map(comment),
    ...(joins.length > 0 ? ['WITH', ...check, joins.join(',\n')] : check),
    `${writer.select(parts.map(dialect.name).join('.'), names)};\n`,
  ].join('\n');
}

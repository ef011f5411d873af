import { basename, extname } from 'node:path';
import { quote } from '@shared/core/format';
import { Problem } from '@shared/core/problem';
import type { ExportedModel } from '@shared/export/calculation';
import { MODEL_FORMATS, type ModelFormat } from '@shared/export/formats';
import type { SqlDialect } from '@shared/export/sql/dialects';
import { modelAsSql } from '@shared/export/sql/statement';
import type { LeafRule } from '@shared/export/workbook/scorecard';
import { modelAsWorkbook } from '@shared/export/workbook/workbook';
import { rulesOf } from '@shared/present/rules';
import type { Context, Fitted } from '@shared/queries/query';
import { QUERIES } from '@shared/queries/registry';
import { writeStreamed } from '../disk/write-whole';
import { sheetsBytes } from './sheets';

export interface ModelExport {
  path: string;
  model: ExportedModel;
  rules?: LeafRule[];
  dialect: SqlDialect;
  table: string;
}

export function modelFormatOf(path: string): ModelFormat {
  const format = MODEL_FORMATS.find((own) => extname(path).toLowerCase() === `.${own}`);
  if (format) return format;
  throw new Problem(
    'unknown-format',
    `${quote(basename(path))} could not be saved: Sepal exports a model as .sql or .xlsx.`,
  );
}

/** Throws where this kind of model cannot be exported so, with the best one that can. */
export async function modelToExport(
  { ask, table, work }: Context,
  { model, result }: Fitted,
  format: ModelFormat,
): Promise<Pick<ModelExport, 'model' | 'rules'>> {
  const refusal = (await ask(QUERIES.exportRefusal, { model: model.id, format }))?.refusal;
  if (refusal) throw new Problem('cannot-export', refusal.message);
  const predictor = await ask(QUERIES.predictor, { model: model.id });
  if (!predictor) throw new Problem('outdated', 'That result is no longer current, so nothing was saved.');
  const { columns, reading } = table.asRead;
  const texts = [...columns, ...table.prepared.columns]
    .filter(({ kind }) => kind === 'text')
    .map(({ name }) => name);
  return {
    model: {
      name: model.name,
      target: work.task.target,
      predictor,
      reading,
      columns: columns.map(({ name }) => name),
      texts,
    },
    rules: result.parts.tree && rulesOf(result.parts.tree, result.fit.classes),
  };
}

/** As SQL or as a workbook, by the path's ending. Answers with the file's name. */
export function exportModel({ path, model, rules, dialect, table }: ModelExport): Promise<string> {
  const isSql = modelFormatOf(path) === 'sql';
  return writeStreamed(
    path,
    isSql ? [Buffer.from(modelAsSql(model, dialect, table))] : sheetsBytes(modelAsWorkbook(model, rules)),
  );
}

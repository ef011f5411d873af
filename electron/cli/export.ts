import { quote } from '@shared/core/format';
import { DIALECTS, type SqlDialect } from '@shared/export/sql/dialects';
import { exportModel, modelFormatOf, modelToExport } from '../engine/export/model';
import { checkOutIsNotProject, openFitted } from './fitted';
import { printable } from './text';

export interface ExportFlags {
  model?: string;
  out: string;
  dialect: SqlDialect;
  table: string;
}

export async function exportProjectModel(
  projectPath: string,
  { model, out, dialect, table }: ExportFlags,
): Promise<string> {
  const format = modelFormatOf(out);
  checkOutIsNotProject(out, projectPath);
  const { context, fitted } = await openFitted(projectPath, model);
  const name = await exportModel({
    ...(await modelToExport(context, fitted, format)),
    path: out,
    dialect,
    table,
  });
  const how =
    format === 'sql'
      ? `as SQL for ${DIALECTS[dialect].label}, which reads the table ${quote(table)}`
      : 'as a workbook';
  return printable(
    `Wrote ${quote(fitted.model.name)} into ${quote(name)} ${how}. It holds made-up rows to check it by.`,
  );
}

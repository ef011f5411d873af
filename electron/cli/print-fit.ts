import { plural, quote } from '@shared/core/format';
import type { Task } from '@shared/core/work/task';
import { formatCutoff } from '@shared/metrics/cutoff';
import { findModel } from '@shared/models/registry';
import { WEIGHTS_CAPTION, weightsGrid } from '@shared/present/blend-weights';
import { coefficientGrid, describeCoefficients, describeOdds } from '@shared/present/coefficients';
import type { ComparisonView } from '@shared/present/comparison';
import { cutoffGrid, describeCutoff, describeFoldCutoffs } from '@shared/present/cutoff';
import { criteriaGrid, describeCriteria, parameterGrid } from '@shared/present/posterior';
import { rulesCaption, rulesGrid } from '@shared/present/rules';
import { classGrid, scoreLines } from '@shared/present/score-lines';
import { selectionGrid } from '@shared/present/selection';
import { describeValidation } from '@shared/task/validation';
import type { FitOutput } from './fit';
import { paragraphs, printable, printConfusion, printGrid, printWarnings, textTable } from './text';

function printCoefficients(output: FitOutput): string | undefined {
  if (!output.coefficients || !output.coefficientNotes) return undefined;
  const part = { rows: output.coefficients, ...output.coefficientNotes };
  return `${printable(describeOdds(part))}\n${printGrid(coefficientGrid(part), describeCoefficients(part, output))}`;
}

/** A rule can be longer than a line, so it comes after its numbers. */
function printRules({ rules, classes, positive }: FitOutput): string | undefined {
  if (!rules) return undefined;
  const { head, rows } = rulesGrid(rules, classes, positive);
  const all = [head, ...rows];
  const outcomes = textTable(
    all.map((cells) => cells.slice(1)),
    positive === null ? 1 : 0,
  ).split('\n');
  const lines = outcomes.map((outcome, at) => `${outcome}  ${printable(all[at][0])}`);
  return [...lines, rulesCaption(rules.length, rules.length)].join('\n');
}

/** What the cut-offs that a rule chose find, miss and cost. */
export function printCutoffs(view: ComparisonView, task: Task): string {
  const caption = `${describeCutoff(task, view.positive ?? '')}. ${describeFoldCutoffs(task)}`;
  return printGrid(cutoffGrid(view, task.cutoffRule), caption.trim());
}

function printHeading({ model, target, features, rowsUsed, validation, group, cutoff }: FitOutput): string {
  const subject = `${quote(target)} from ${plural(features.length, 'feature')}, ${plural(rowsUsed, 'row')}`;
  const lines = [
    `${findModel(model).label}: ${subject}`,
    `Validation: ${describeValidation(validation, group)}`,
    ...(cutoff === null ? [] : [`Cut-off: ${formatCutoff(cutoff)}`]),
  ];
  return lines.map(printable).join('\n');
}

export function printFit(output: FitOutput, cutoffs?: string, odds?: string): string {
  const { model, classes, confusion, metrics, positive, parameters, sampler, criteria, check } = output;
  const scores = scoreLines(metrics, positive).map(({ label, value, detail }) => [
    label,
    value,
    detail ?? '',
  ]);
  const selection = output.selection && selectionGrid(output.selection);

  return paragraphs(
    printHeading(output),
    `Scores on ${plural(metrics.rows, `${output.scoredOn} row`)}\n${textTable(scores, 3)}`,
    printConfusion(confusion, classes),
    cutoffs,
    printGrid(classGrid(metrics)),
    odds,
    selection && printGrid(selection.grid, selection.caption),
    printCoefficients(output),
    printRules(output),
    output.weights && printGrid(weightsGrid(output.weights), WEIGHTS_CAPTION),
    parameters && printGrid(parameterGrid(parameters), sampler?.passed ? sampler.message : undefined),
    check && printGrid(check.statistics, check.verdict.message),
    criteria &&
      printGrid(
        criteriaGrid([{ name: model, criteria: criteria.details }]),
        describeCriteria(criteria.details),
      ),
    printWarnings(output.warnings),
  );
}

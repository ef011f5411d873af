import type { PreparingStep, StepOf } from '../core/work/step';
import type { StepKind, StepOutput } from './step-kind';
import { appendStep } from './steps/append';
import { bandsStep } from './steps/bands';
import { cutStep } from './steps/cut';
import { distinctStep } from './steps/distinct';
import { filterStep } from './steps/filter';
import { formulaStep } from './steps/formula';
import { joinStep } from './steps/join';
import { logStep } from './steps/log';
import { mergeStep } from './steps/merge';
import { missingStep } from './steps/missing';
import { renameStep } from './steps/rename';

const KINDS: { [Do in PreparingStep['do']]: StepKind<StepOf<Do>> } = {
  filter: filterStep,
  distinct: distinctStep,
  merge: mergeStep,
  missing: missingStep,
  cut: cutStep,
  log: logStep,
  formula: formulaStep,
  bands: bandsStep,
  rename: renameStep,
  append: appendStep,
  join: joinStep,
};

export function kindOfStep(step: PreparingStep): StepKind<PreparingStep> {
  return KINDS[step.do];
}

export function describeStep(step: PreparingStep): string {
  return kindOfStep(step).describe(step);
}

export function readByStep(step: PreparingStep): string[] {
  return kindOfStep(step).reads(step);
}

export function outputOfStep(step: PreparingStep): StepOutput | undefined {
  return kindOfStep(step).output?.(step);
}

/** The name that a column has after the step. */
export function columnAfter(step: PreparingStep, name: string): string {
  const output = outputOfStep(step);
  return output?.replaces === name ? output.name : name;
}

export function broughtByStep(step: PreparingStep): string[] {
  return kindOfStep(step).brings?.(step) ?? [];
}

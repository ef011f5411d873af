import { Problem, type Remedy } from '../core/problem';
import { describeStep } from './describe';
import type { PreparingStep } from '../core/work/step';

/** Names the step, and then the cause. */
export function refusal(step: PreparingStep, code: string, cause: string, remedy?: Remedy): Problem {
  return new Problem(code, `This step cannot be applied: ${describeStep(step)} ${cause}`, remedy);
}

import { minus, sigmoid } from '../../expression/stages/build';
import type { Exact } from '../../expression/stages/operations';
import type { Stages } from '../../expression/stages/stages';
import type { Encoding } from '../../preprocess/design/encoding';
import { designExpressions, scoreExpression } from '../../preprocess/design/expressions';
import { byClass } from '../linear/expressions';
import type { OrdinalModel } from './model';

export function ordinalExpressions(
  model: OrdinalModel,
  encoding: Encoding,
  features: Exact[],
  stages: Stages,
): Exact[] {
  const { outcomeClasses, point } = model;
  const cuts = outcomeClasses.length - 1;
  const score = stages.add(
    'score',
    scoreExpression(0, point.subarray(cuts), designExpressions(encoding, features, stages)),
  );
  const upTo = Array.from(point.subarray(0, cuts), (cut, k) =>
    stages.add(`chance of class ${k + 1} or lower`, sigmoid(minus(cut, score))),
  );
  return byClass(
    model,
    outcomeClasses.map((_, k) => minus(upTo[k] ?? 1, upTo[k - 1] ?? 0)),
  );
}

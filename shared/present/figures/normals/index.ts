import type { Normals } from '../../../models/normal/normals';
import { viewClasses } from './classes';
import { viewComponents } from './components';
import type { NormalsChoice, NormalsView } from './types';

export type { NormalsChoice, NormalsView } from './types';

/** The features that separate the groups best. */
export function firstChoice({ bestFeatures }: Normals): NormalsChoice {
  return { feature: bestFeatures[0], second: bestFeatures.at(1) ?? bestFeatures[0], below: null };
}

/** A choice may outlive the fit that it was made for: what no longer applies gives way to the best. */
function usableChoice({ bestFeatures }: Normals, choice: NormalsChoice): NormalsChoice {
  const feature = bestFeatures.includes(choice.feature) ? choice.feature : bestFeatures[0];
  const others = bestFeatures.filter((other) => other !== feature);
  const second = others.includes(choice.second) ? choice.second : (others.at(0) ?? feature);
  return { feature, second, below: Number.isFinite(choice.below) ? choice.below : null };
}

export function viewNormals(part: Normals, choice: NormalsChoice): NormalsView {
  const usable = usableChoice(part, choice);
  return part.holdings ? viewComponents(part, part.holdings, usable) : viewClasses(part, usable);
}

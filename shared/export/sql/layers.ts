import { max } from 'd3-array';
import { namesRead, type Stage } from '../../expression/stages/stages';

/** Stages that one SELECT can compute together, and the earlier ones that it must hand on. */
export interface Layer {
  stages: Stage[];
  carried: string[];
}

/** Each stage comes as early as it can, so that all that read the table's cells can be in the first layer. */
export function layersOf(stages: Stage[], outputs: string[]): Layer[] {
  const layers: Layer[] = [];
  const [born, lastRead] = [new Map<string, number>(), new Map<string, number>()];
  for (const stage of stages) {
    const reads = namesRead(stage.expression);
    const layer = 1 + (max(reads, (name) => born.get(name)) ?? -1);
    born.set(stage.name, layer);
    for (const name of reads) lastRead.set(name, Math.max(layer, lastRead.get(name) ?? 0));
    (layers[layer] ??= { stages: [], carried: [] }).stages.push(stage);
  }
  for (const name of outputs) lastRead.set(name, layers.length);
  for (const [name, first] of born)
    for (let layer = first + 1; layer < (lastRead.get(name) ?? 0); layer++) layers[layer].carried.push(name);
  return layers;
}

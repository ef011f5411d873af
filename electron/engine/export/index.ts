export { exportCoefficients, exportDraws } from './parameters';
export { exportHeldOut, type HeldOutExport } from './held-out';
export { exportPredictions, type PredictionsExport } from './predictions';
export { type Cell, writeRows } from './write-rows';

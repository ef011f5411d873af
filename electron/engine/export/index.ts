export { exportCoefficients, exportDraws } from './parameters';
export { exportHeldOut, exportPredictions, type HeldOutExport, type PredictionsExport } from './predictions';
export { type Cell, writeRows } from './write-rows';

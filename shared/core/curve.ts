export interface Curve {
  x: number[];
  y: number[];
}

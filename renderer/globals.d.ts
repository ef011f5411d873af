interface Window {
  preload: import('@shared/queries/protocol').Preload;
  sepal: import('@shared/queries/protocol').Bridge;
}

declare module 'svgcanvas' {
  export class Context {
    constructor(options: { width: number; height: number });
    canvas: unknown;
    font: string;
    fillStyle: string;
    textAlign: CanvasTextAlign;
    textBaseline: CanvasTextBaseline;
    fillText(text: string, x: number, y: number): void;
    getSvg(): SVGSVGElement;
    protected __createElement(name: string, attributes: Record<string, string | number>): SVGElement;
    protected __applyTransformation(element: SVGElement): void;
    protected __closestGroupOrSvg(): SVGElement;
  }
}

declare module 'gifenc' {
  type Palette = number[][];
  export function quantize(pixels: Uint8ClampedArray, colours: number): Palette;
  export function applyPalette(pixels: Uint8ClampedArray, palette: Palette): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(
      indexes: Uint8Array,
      width: number,
      height: number,
      options: { palette: Palette; delay: number },
    ): void;
    finish(): void;
    bytes(): Uint8Array;
  };
}

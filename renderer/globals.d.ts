interface Window {
  sepal: import('@shared/protocol').Bridge;
}

declare module 'svgcanvas' {
  export class Context {
    constructor(options: { width: number; height: number });
    canvas: unknown;
    getSvg(): SVGSVGElement;
  }
}

/** kernels/, compiled to WebAssembly by build/kernels.js. */
declare const binary: Uint8Array;
export default binary;

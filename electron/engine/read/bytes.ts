export const LF = 0x0a;
export const CR = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;

/** Equal to no byte. */
export const NO_BYTE = -1;

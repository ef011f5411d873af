export interface Order {
  descriptor: number;
  size: number;
  /** A file past one of these has only its size reported. */
  most: { rows: number; columns: number; cells: number; bytes: number };
}

export interface DecodedColumn {
  name: string;
  type: 'number' | 'single' | 'date' | 'string';
  /** NaN where missing. A string's is its index in `texts`. */
  values: Float64Array<ArrayBuffer>;
  texts: string[];
}

export interface Decoded {
  rows: number;
  width: number;
  /** Absent if the file is too large. */
  columns?: DecodedColumn[];
  /** The columns that hold lists, records or raw bytes. */
  skipped: string[];
}

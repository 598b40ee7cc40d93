/** A whole number of 32 bits. Code that is compiled to WebAssembly needs it for every row, index and count. */
export type int = number;

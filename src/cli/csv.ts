/** Rows as CSV. Numbers have the fewest digits that read back to the same bits. */

/** `null` is left empty. */
export type Cell = number | string | null;

/** What a spreadsheet takes for the start of a formula, even between quotes. The last four are full-width forms. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** With an apostrophe in front if it could be run as a formula. */
export const inert = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

export const textCell = (text: string): string => `"${inert(text).replaceAll('"', '""')}"`;

export const lineOf = (cells: readonly Cell[]): string =>
  `${cells.map((cell) => (typeof cell === 'string' ? textCell(cell) : cell)).join()}\n`;

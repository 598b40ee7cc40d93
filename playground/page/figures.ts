/** Numbers as the page shows them. */

export const count = (value: number): string => value.toLocaleString('en-US');

/** Three significant digits, with an exponent when it is very large or small. */
export function figure(value: number): string {
  const size = Math.abs(value);
  return size === 0 || (size >= 1e-3 && size < 1e6)
    ? String(Number(value.toPrecision(3)))
    : Number(value.toPrecision(2)).toExponential();
}

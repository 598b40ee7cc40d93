/** Numbers as people read them. */

export const figure = (value: number, digits = 3): string =>
  value !== 0 && Math.abs(value) < 1e-4
    ? value.toExponential(digits - 1)
    : value.toLocaleString('en-US', { maximumSignificantDigits: digits });

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

/** Rounded down, so that only all is 100%. */
export const percent = (share: number): string => `${Math.floor(share * 1000 + 1e-9) / 10}%`;

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

const SKIPPED_STEPS = 10;
const STRETCH = 20;

/** The worst step after the first ten, over the mean of the busiest 20 steps in a row. */
export function spike(stepTimes: number[]): number | undefined {
  const steps = stepTimes.slice(SKIPPED_STEPS);
  if (steps.length < STRETCH) return undefined;
  const stretches = steps.slice(STRETCH - 1).map((_, start) => mean(steps.slice(start, start + STRETCH)));
  return Math.max(...steps) / Math.max(...stretches);
}

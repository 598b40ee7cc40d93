/** A progress bar on standard error, if that is a terminal. */

/** In milliseconds. A run shorter than this shows no bar. */
const REDRAW_INTERVAL = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

let shown = false;

export function clearProgress(): void {
  if (shown) process.stderr.write(CLEAR_LINE);
  shown = false;
}

function inWords(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/**
 * Returns the function that reports what share of the work, above 0, is done. Work that goes at an uneven pace gives
 * a `status` to show in place of the time that is left.
 */
export function startProgress(status?: () => string): (share: number) => void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return () => {};
  const start = performance.now();
  let drawn = start;
  return (share) => {
    const now = performance.now();
    if (now - drawn < REDRAW_INTERVAL) return;
    drawn = now;
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const left = ((now - start) / 1000) * (1 / share - 1);
    const line = `${bar} ${String(Math.floor(share * 100)).padStart(3)}%  ${status?.() ?? `about ${inWords(left)} left`}`;
    // A line that wraps could not be drawn over.
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    shown = true;
  };
}

import { GCProfiler, getHeapStatistics } from 'node:v8';
import { median, sum } from '../statistics.ts';

function collectGarbage(): void {
  globalThis.gc?.();
}

/** Bytes of objects, typed arrays and WebAssembly memories: all that are allotted, and those whose pages have been touched. */
export function bytesInUse(): { allotted: number; resident: number } {
  // Array buffers that one collection finds dead are counted until the next.
  collectGarbage();
  collectGarbage();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { allotted: heapUsed + external, resident: rss - getHeapStatistics().total_physical_size + heapUsed };
}

function bytesAllocated(calls: number, work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  for (let i = 0; i < calls; i++) work();
  const after = getHeapStatistics().used_heap_size;
  const freed = profiler
    .stop()
    .statistics.map(
      ({ beforeGC, afterGC }) => beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
    );
  return after - before + sum(freed);
}

/** Code allocates until V8 has optimised it, which for a function that runs once a step takes thousands of steps. */
const PATIENCE_MS = 700;

/** Bytes allocated on the JavaScript heap by each call. The median of five windows leaves out the compiler's own. */
export function garbagePerCall(callsPerWindow: number, work: () => void): number {
  collectGarbage();
  const windows = (calls: number): number => median(Array.from({ length: 5 }, () => bytesAllocated(calls, work)));
  const costOfMeasuring = windows(0);
  const deadline = performance.now() + PATIENCE_MS;
  let bytes: number;
  do bytes = Math.max(0, windows(callsPerWindow) - costOfMeasuring);
  while (bytes > 0 && performance.now() < deadline);
  return bytes / callsPerWindow;
}

/** Gathers what a plot shows, in memory that does not grow with the length of the run. */
import { type Chart, COLORS, PLOT_WIDTH, type Point, svgOf } from './svg.ts';

/** One value of one line. Each quantity gets a chart, whose axis it labels. */
export interface Mark {
  readonly quantity: string;
  readonly series: string;
  readonly value: number;
}

/** Dots in one column that agree to so many digits are drawn as one. */
const DOT_DIGITS = 3;

interface Trace {
  add(column: number, point: Point): void;
  points(): Point[];
}

/** A column's first, last, least and greatest points draw as all of them would (M4: Jugel and others, 2014). */
function line(): Trace {
  const columns = new Map<number, Point[]>();
  return {
    add(column, point) {
      const [first, least, most] = columns.get(column) ?? [point, point, point];
      columns.set(column, [
        first,
        point.value < least.value ? point : least,
        point.value > most.value ? point : most,
        point,
      ]);
    },
    points: () => [...new Set([...columns.values()].flat())].sort((a, b) => a.time - b.time),
  };
}

function dots(): Trace {
  const cells = new Map<string, Point>();
  return {
    add: (column, point) => void cells.set(`${column} ${point.value.toPrecision(DOT_DIGITS)}`, point),
    points: () => [...cells.values()],
  };
}

export class Plot {
  readonly #seconds: number;
  readonly #events: boolean;
  /** Each series has its own colour while those last. */
  readonly #colors = new Map<string, number>();
  readonly #charts = new Map<string, Map<number, Trace>>();
  /** Whether there were more lines than colours. Further dots are drawn in grey, but further lines would hide all. */
  isPartial = false;

  constructor(seconds: number, events: boolean) {
    this.#seconds = seconds;
    this.#events = events;
  }

  add(time: number, marks: readonly Mark[]): void {
    const column = Math.floor((time / this.#seconds) * PLOT_WIDTH);
    for (const { quantity, series, value } of marks) {
      if (!this.#colors.has(series) && this.#colors.size < COLORS.length) this.#colors.set(series, this.#colors.size);
      const color = this.#colors.get(series) ?? COLORS.length;
      if (color === COLORS.length && !this.#events) this.isPartial = true;
      else if (Number.isFinite(value)) this.#traceOf(quantity, color).add(column, { time, value });
    }
  }

  draw(title: string, notes: readonly string[]): string {
    const names = [...this.#colors.keys(), 'others'];
    const charts = Array.from(this.#charts, ([quantity, traces]): Chart => {
      const series = Array.from(traces, ([color, trace]) => ({ color, name: names[color], points: trace.points() }));
      return { quantity, series: series.sort((a, b) => a.color - b.color) };
    });
    const own = [
      ...(this.isPartial ? [`Only the first ${COLORS.length} are drawn.`] : []),
      ...(charts.length === 0 ? ['Nothing was recorded.'] : []),
    ];
    return svgOf({ title, note: [...notes, ...own].join(' '), seconds: this.#seconds, dots: this.#events, charts });
  }

  #traceOf(quantity: string, color: number): Trace {
    const traces = this.#charts.get(quantity) ?? new Map<number, Trace>();
    const trace = traces.get(color) ?? (this.#events ? dots() : line());
    this.#charts.set(quantity, traces.set(color, trace));
    return trace;
  }
}

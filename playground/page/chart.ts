/** A line chart that fills its box. Its key shows the values under the pointer, or else the latest. */
import uPlot from 'uplot';
import { box, element } from './dom.ts';
import { figure } from './figures.ts';

export interface ChartOptions {
  readonly title: string;
  /** Each line's colour by its label. */
  readonly lines: Readonly<Record<string, string>>;
  /** Follows each number on the x axis. */
  readonly xUnit: string;
  /** How many of the first rows may run off the top, once there are others to see. */
  readonly warmUp?: number;
  readonly logY?: boolean;
  readonly dots?: boolean;
}

/** Past this many rows the oldest are dropped. */
const MOST_ROWS = 7200;
const LOGARITHMIC = 3;

function axis(label: (value: number) => string, size: number, logarithmic = false): uPlot.Axis {
  const isShown = (value: number | null): boolean =>
    value !== null && (!logarithmic || Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9);
  return {
    size,
    stroke: '#98a3ba',
    font: '11px Inter, system-ui, sans-serif',
    grid: {
      stroke: '#212939',
      width: 1,
      filter: (_, splits) => splits.map((value) => (isShown(value) ? value : null)),
    },
    ticks: { show: false },
    values: (_, splits) => splits.map((value) => (isShown(value) ? label(value) : '')),
  };
}

export class Chart {
  readonly element: HTMLElement;
  readonly #plot: uPlot;
  readonly #columns: (number | null)[][];
  #stale = false;

  constructor({ title, lines, xUnit, warmUp = 0, logY, dots = false }: ChartOptions, signal: AbortSignal) {
    const entries = Object.entries(lines);
    const readings = entries.map(() => new Text());
    const keys = entries.map(([label, color], index) => {
      const swatch = element('i');
      swatch.style.background = color;
      return element('span', {}, swatch, label, readings[index]);
    });
    const showReadings = ({ cursor, data }: uPlot): void =>
      readings.forEach((reading, index) => {
        const value = data[index + 1][cursor.idx ?? data[0].length - 1];
        reading.data = typeof value === 'number' ? ` ${figure(value)}` : '';
      });
    const area = box('plot');
    this.element = box('chart', box('caption', element('h2', {}, title), ...keys), area);
    this.#columns = [[], ...entries.map(() => [])];
    const linear: uPlot.Scale = {
      range({ data }, min, max) {
        const settled = data[1].length > 2 * warmUp ? data[1].slice(warmUp) : data[1];
        const top = warmUp > 0 ? Math.max(...(settled as number[])) : max;
        return min < 0 || top > 0 ? uPlot.rangeNum(Math.min(0, min), Math.max(0, top), 0.1, true) : [0, 1];
      },
    };
    const across: uPlot.Scale = {
      range: ({ data: [xs] }) => [xs[0] ?? 0, Math.max(xs[xs.length - 1] ?? 0, (xs[0] ?? 0) + 1)],
    };
    const options: uPlot.Options = {
      width: 0,
      height: 0,
      pxAlign: false,
      padding: [10, 18, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { x: false } },
      scales: {
        x: { time: false, ...across },
        y: logY ? { distr: LOGARITHMIC } : linear,
      },
      axes: [axis((x) => `${Number(x.toFixed(3))}${xUnit}`, 26), { ...axis(figure, 50, logY), space: 24 }],
      series: [{}, ...entries.map(([, stroke]) => ({ stroke, width: 1.75, points: { show: dots, fill: stroke } }))],
      hooks: { setCursor: [showReadings], setData: [showReadings] },
    };
    this.#plot = new uPlot(options, this.#columns as uPlot.AlignedData, area);
    const observer = new ResizeObserver(() =>
      this.#plot.setSize({ width: area.clientWidth, height: area.clientHeight }),
    );
    observer.observe(area);
    signal.addEventListener('abort', () => {
      observer.disconnect();
      this.#plot.destroy();
    });
  }

  /** Adds x and a value for each line; `null` leaves a gap. */
  add(...row: (number | null)[]): void {
    this.#columns.forEach((column, index) => {
      column.push(row[index]);
    });
    this.#stale = true;
  }

  clear(): void {
    for (const column of this.#columns) column.length = 0;
    this.#stale = true;
  }

  draw(): void {
    if (!this.#stale) return;
    for (const column of this.#columns) column.splice(0, column.length - MOST_ROWS);
    this.#plot.setData(this.#columns.map((column) => [...column]) as uPlot.AlignedData);
    this.#stale = false;
  }
}

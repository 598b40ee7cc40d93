/** Draws charts against time, one below another, as SVG. Sizes are in pixels. */

export interface Point {
  readonly time: number;
  readonly value: number;
}

interface Series {
  readonly name: string;
  /** An index into `COLORS`; any other is grey. */
  readonly color: number;
  readonly points: readonly Point[];
}

export interface Chart {
  /** With its unit. */
  readonly quantity: string;
  readonly series: readonly Series[];
}

interface Figure {
  readonly title: string;
  readonly note: string;
  readonly seconds: number;
  readonly dots: boolean;
  readonly charts: readonly Chart[];
}

export const COLORS = [
  '#0072b2',
  '#d55e00',
  '#009e73',
  '#cc79a7',
  '#e69f00',
  '#56b4e9',
  '#6a3d9a',
  '#8c564b',
  '#9a9a00',
  '#222222',
];
export const PLOT_WIDTH = 640;
const [GREY, GRID] = ['#b0b0b0', '#e4e4e4'];
const [PLOT_HEIGHT, HEAD, GAP, LEFT, LEGEND_WIDTH, LEGEND_ROW] = [200, 64, 58, 96, 230, 18];
const [MOST_NAME, MOST_TITLE] = [28, 80];
/** Of a chart's greatest value: a smaller range than this is rounding, and is not magnified to fill the chart. */
const LEAST_RANGE = 1e-5;

/** XML cannot hold most control characters, even escaped. */
const escaped = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[<>&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Names often differ only at their ends, so it is the middle that goes. */
function shortened(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most
    ? `${letters.slice(0, most / 2).join('')}…${letters.slice(1 - most / 2).join('')}`
    : text;
}

const pixels = (length: number): number => Number(length.toFixed(1));

const text = (x: number, y: number, words: string, more = ''): string =>
  `<text x="${pixels(x)}" y="${pixels(y)}"${more && ` ${more}`}>${escaped(words)}</text>`;

function tickLabel(tick: number): string {
  const size = Math.abs(tick);
  return (size !== 0 && (size < 1e-3 || size >= 1e6) ? tick.toExponential() : String(tick)).replace(/^-/, '−');
}

/** Round numbers, 1, 2 or 5 times a power of ten apart, that reach at least from `least` to `most`. */
function ticksOver(least: number, most: number, count: number): number[] {
  const rough = most / count - least / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
  return Array.from({ length: last - first + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

function valueTicks({ series }: Chart): number[] {
  let [least, most] = [Infinity, -Infinity];
  for (const { value } of series.flatMap(({ points }) => points))
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  const size = Math.max(-least, most);
  if (size < 1e-300) return ticksOver(-1, 1, 4);
  return most - least < LEAST_RANGE * size
    ? ticksOver(least - size / 10, most + size / 10, 6)
    : ticksOver(least, most, 6);
}

function chartOf(chart: Chart, { seconds, dots }: Figure): string[] {
  const ticks = valueTicks(chart);
  const [bottom, top] = [ticks[0], ticks[ticks.length - 1]];
  const across = (time: number): number => pixels((time / seconds) * PLOT_WIDTH);
  const down = (value: number): number => pixels(((top - value) / (top - bottom)) * PLOT_HEIGHT);
  const times = ticksOver(0, seconds, 10).filter((time) => time <= seconds);
  const grid = [
    ...times.map((time) => `M${across(time)} 0v${PLOT_HEIGHT}`),
    ...ticks.map((tick) => `M0 ${down(tick)}h${PLOT_WIDTH}`),
  ];

  function drawn({ name, color, points }: Series, row: number): string {
    const places = points.map(({ time, value }) => `${across(time)} ${down(value)}`);
    const asDots = dots || places.length === 1;
    const path = asDots ? [...new Set(places)].map((place) => `M${place}h0`).join('') : `M${places.join('L')}`;
    const y = LEGEND_ROW * (row + 0.5);
    const key = asDots ? `M${PLOT_WIDTH + 23} ${y}h0` : `M${PLOT_WIDTH + 14} ${y}h18`;
    const pen = `fill="none" stroke="${COLORS[color] ?? GREY}" stroke-width="${asDots ? 5 : 1.6}"`;
    const legend = `<path d="${key}" ${pen}/>${text(PLOT_WIDTH + 38, y + 4, shortened(name, MOST_NAME))}`;
    return `<g><title>${escaped(name)}</title><path d="${path}" ${pen}/>${legend}</g>`;
  }

  return [
    `<path d="${grid.join('')}" stroke="${GRID}"/>`,
    `<rect width="${PLOT_WIDTH}" height="${PLOT_HEIGHT}" fill="none" stroke="#666666"/>`,
    ...times.map((time) => text(across(time), PLOT_HEIGHT + 17, tickLabel(time), 'text-anchor="middle"')),
    ...ticks.map((tick) => text(-7, down(tick) + 4, tickLabel(tick), 'text-anchor="end"')),
    text(PLOT_WIDTH / 2, PLOT_HEIGHT + 36, 'Time (s)', 'text-anchor="middle"'),
    text(-PLOT_HEIGHT / 2, 22 - LEFT, chart.quantity, 'text-anchor="middle" transform="rotate(-90)"'),
    // The first are drawn last, so that they lie on top.
    ...chart.series.map(drawn).reverse(),
  ];
}

export function svgOf(figure: Figure): string {
  const { title, note, charts } = figure;
  const [width, height] = [LEFT + PLOT_WIDTH + LEGEND_WIDTH, HEAD + charts.length * (PLOT_HEIGHT + GAP)];
  const style = 'font-family="sans-serif" font-size="12" fill="#222222" stroke-linecap="round" stroke-linejoin="round"';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ${style}>`,
    `<title>${escaped(title)}</title>`,
    `<rect width="${width}" height="${height}" fill="#ffffff"/>`,
    text(LEFT, 28, shortened(title, MOST_TITLE), 'font-size="16" font-weight="bold"'),
    text(LEFT, 47, note),
    ...charts.flatMap((chart, index) => [
      `<g transform="translate(${LEFT} ${HEAD + index * (PLOT_HEIGHT + GAP)})">`,
      ...chartOf(chart, figure),
      '</g>',
    ]),
    '</svg>\n',
  ].join('\n');
}

/** Measures the time of a step against the number of marbles, under each integrator. */
import * as v from 'valibot';
import { INTEGRATORS, marbles } from '../../scenes/gallery/marbles.ts';
import { initialValues, slider } from '../../scenes/gallery/settings.ts';
import { times } from '../../scenes/parts.ts';
import { Chart } from '../page/chart.ts';
import { box, button, download, element } from '../page/dom.ts';
import { count } from '../page/figures.ts';
import { showError } from '../page/notice.ts';
import { bindSettings, createPanel } from '../page/panel.ts';
import { recall, store } from '../page/storage.ts';
import { Remote } from '../solid/remote.ts';
import { INTEGRATOR_COLORS } from './integrators.ts';

const SETTINGS = { side: slider('Largest side', 6, 1, 12), seconds: slider('Seconds each', 5, 1, 10) };
const DROP = { ...initialValues(marbles.settings), container: 'floor', height: 0.2, rolling: 0, rate: 30 } as const;
const DESCRIPTION =
  'How long does a step of the exact solver take in this browser? Cubes of 1 cm marbles fall 0.2 m on a floor, ' +
  'in steps of 1/30 s, with friction and contact forces.';
const COLUMNS = ['Side', 'Marbles', 'Integrator', 'Mean ms', 'Worst ms', 'Impacts', 'Exact steps'];
const NOTES = [
  'The time goes mostly on impacts, not on integration. Midpoint and RK4 are both exact for a marble in flight, so they ' +
    'meet nearly the same impacts and cost about the same: either may come out ahead. Under Euler marbles gain energy, ' +
    'stay longer in the air, and meet fewer.',
  '“Exact steps” is the share of steps in which the exact solver handed nothing over to the fast one, as it does where ' +
    'marbles crowd too densely to be followed impact by impact.',
];
/** An untimed drop under each integrator comes first, so that the compiler's work is not counted. */
const WARM_UP = { side: 3, seconds: 2 };

const resultForm = v.object({
  side: v.number(),
  integrator: v.string(),
  meanMs: v.number(),
  worstMs: v.number(),
  impacts: v.number(),
  exactShare: v.number(),
});

type Result = v.InferOutput<typeof resultForm>;

const rowOf = (tag: 'th' | 'td', cells: readonly string[]): HTMLElement =>
  element('tr', {}, ...cells.map((cell) => element(tag, {}, cell)));

function cellsOf({ side, integrator, meanMs, worstMs, impacts, exactShare }: Result): string[] {
  const share = `${(100 * exactShare).toFixed(1)}%`;
  return [String(side), count(side ** 3), integrator, meanMs.toFixed(3), worstMs.toFixed(1), count(impacts), share];
}

function csvOf(results: readonly Result[]): string {
  const rows = results.map(({ side, integrator, meanMs, worstMs, impacts, exactShare }) =>
    [
      side,
      side ** 3,
      integrator.toLowerCase(),
      ...[meanMs, worstMs, exactShare].map((value) => value.toFixed(4)),
      impacts,
    ].join(),
  );
  return ['side,marbles,integrator,mean_ms,worst_ms,no_fallback_share,impacts', ...rows, ''].join('\n');
}

export function timingScreen(signal: AbortSignal): HTMLElement {
  const [panel, pane] = createPanel('Timing', DESCRIPTION);
  const { values } = bindSettings(pane, SETTINGS);
  const chart = new Chart(
    { title: 'Mean step time (ms) against marbles', lines: INTEGRATOR_COLORS, xUnit: '', dots: true },
    signal,
  );
  const rows = element('tbody');
  const progress = element('progress', { value: 0, ariaLabel: 'Progress' });
  const status = element('p', { role: 'status' }, 'Nothing has been measured yet.');
  const results: Result[] = [];
  const start = button('Measure', () => (remote ? stop('Stopped.') : void run()), 'primary');
  const csv = button('Download CSV', () => download('kuula-timing.csv', csvOf(results), 'text/csv'));
  let remote: Remote | undefined;

  function stop(message: string): void {
    remote?.dispose();
    remote = undefined;
    start.textContent = 'Measure';
    status.textContent = message;
  }

  function list(result: Result): void {
    results.push(result);
    rows.append(rowOf('td', cellsOf(result)));
    csv.disabled = false;
    const ofSide = results.filter(({ side }) => side === result.side);
    if (ofSide.length === Object.keys(INTEGRATORS).length)
      chart.add(result.side ** 3, ...ofSide.map(({ meanMs }) => meanMs));
    chart.draw();
  }

  async function measure(worker: Remote, { side: largest, seconds }: typeof values): Promise<void> {
    const integrators = Object.entries(INTEGRATORS);
    const sceneOf = (side: number, integrator: (typeof integrators)[0][1]): string =>
      JSON.stringify(marbles.build({ ...DROP, side, integrator }));
    const sides = times(largest, (index) => index + 1);
    progress.max = integrators.length * sides.reduce((sum, side) => sum + side ** 3, 0);
    status.textContent = 'Warming up…';
    for (const [, name] of integrators) await worker.call('time', sceneOf(WARM_UP.side, name), WARM_UP.seconds);
    for (const side of sides) {
      for (const [integrator, name] of integrators) {
        status.textContent = `Measuring side ${side} of ${largest}, ${integrator}…`;
        list({ side, integrator, ...(await worker.call('time', sceneOf(side, name), seconds)) });
        store('localStorage', 'timing', results);
        progress.value += side ** 3;
      }
    }
  }

  async function run(): Promise<void> {
    results.length = 0;
    rows.replaceChildren();
    chart.clear();
    chart.draw();
    progress.value = 0;
    csv.disabled = true;
    start.textContent = 'Stop';
    remote = new Remote();
    try {
      await measure(remote, { ...values });
      stop('Done.');
    } catch (error) {
      showError(error);
      stop('Failed.');
    }
  }

  signal.addEventListener('abort', () => remote?.dispose());
  csv.disabled = true;
  for (const result of recall('localStorage', 'timing', v.array(resultForm)) ?? []) list(result);
  if (results.length > 0) status.textContent = 'These are the last results in this browser.';
  panel.append(box('actions', start, csv), progress, status);
  const table = element('table', {}, element('thead', {}, rowOf('th', COLUMNS)), rows);
  return box('screen', box('results', chart.element, table, ...NOTES.map((note) => element('p', {}, note))), panel);
}

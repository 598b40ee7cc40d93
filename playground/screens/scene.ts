/** A screen that plays one scene: its stage, settings, figures and charts. */
import { initialValues, type Settings, type Values } from '../../scenes/gallery/settings.ts';
import type { Exhibit, Framing } from '../../scenes/gallery/types.ts';
import { type FlatOptions, FlatStage } from '../flat/stage.ts';
import { box, button, download } from '../page/dom.ts';
import { Instruments } from '../page/instruments.ts';
import { showError } from '../page/notice.ts';
import { bindSettings, createPanel } from '../page/panel.ts';
import { Transport } from '../page/transport.ts';
import type { Host, Source, Stage } from '../stage.ts';

export interface Show {
  readonly title: string;
  readonly description: string;
  readonly dimensions: 2 | 3;
  readonly settings: Settings;
  source(values: Values): Source;
  framing(values: Values): Framing;
}

interface Options extends FlatOptions {
  readonly charts?: boolean;
  /** Whether it waits to be started. */
  readonly paused?: boolean;
  /** In 3D: whether pressing a body drags it, at first. Default true. */
  readonly grab?: boolean;
}

const EXACT_ONLY = ['integrator', 'impactSearch'];

export async function sceneScreen(show: Show, options: Options, signal: AbortSignal): Promise<HTMLElement> {
  // three.js is fetched only for the screens that need it.
  const Stage = show.dimensions === 2 ? FlatStage : (await import('../solid/stage.ts')).SolidStage;
  signal.throwIfAborted();
  const [panel, pane] = createPanel(show.title, show.description, signal);
  const { values, enable } = bindSettings(pane, show.settings, (name) => stage.adjust?.(name) || load());
  const instruments = new Instruments(options.charts ?? false, signal);
  const host: Host = {
    element: box('stage', instruments.readouts.element),
    pane,
    values,
    signal,
    report: (report) => instruments.show(report),
    fail: (error) => transport.fail(error),
  };
  const stage: Stage = new Stage(host, options);
  const transport = new Transport({ tick: (seconds) => stage.tick(seconds), step: () => stage.step(), reset }, signal);
  let lastFraming = '';

  function load(): void {
    const framing = show.framing(values);
    const isReframed = JSON.stringify(framing) !== lastFraming;
    lastFraming = JSON.stringify(framing);
    for (const name of EXACT_ONLY) enable(name, values.solver === 'exact');
    instruments.clear();
    stage.load(show.source(values), isReframed ? framing : undefined);
  }

  function reset(): void {
    if (options.paused) transport.play(false);
    load();
  }

  const fileName = `${show.title
    .replace(/\.jsonc?$/, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')}.json`;
  const save = (): void => void stage.save().then((text) => download(fileName, text, 'application/json'), showError);
  panel.append(box('actions', button('Save scene', save)));
  host.element.append(transport.element);
  load();
  transport.play(!options.paused);
  return box('screen', host.element, box('charts', ...instruments.charts.map((chart) => chart.element)), panel);
}

export function exhibitScreen(exhibit: Exhibit, options: Options, signal: AbortSignal): Promise<HTMLElement> {
  const { dimensions } = exhibit.build(initialValues(exhibit.settings));
  const source = (values: Values): string => JSON.stringify(exhibit.build(values));
  return sceneScreen({ ...exhibit, dimensions, source }, options, signal);
}

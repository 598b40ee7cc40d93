/** A chart of one body's motion from the moment that it was chosen. */

import { COLORS } from '../../scenes/gallery/pieces.ts';
import { choice } from '../../scenes/gallery/settings.ts';
import type { Body, World } from '../../src/2d.ts';
import { Chart } from '../page/chart.ts';
import { control } from '../page/controls.ts';
import { box } from '../page/dom.ts';

const PLOTS: Record<string, (body: Body) => Record<string, number>> = {
  Position: ({ position }) => ({ ...position }),
  Velocity: ({ velocity }) => ({ ...velocity }),
  Turning: ({ angle, angularVelocity }) => ({ Angle: angle, Spin: angularVelocity }),
};

/** It is kept from one body to the next. */
let chosen = 'Position';

export class MotionPlot {
  readonly element = box('motion');
  #chart!: Chart;
  #life = new AbortController();

  constructor(world: World, body: Body, signal: AbortSignal) {
    const area = box('motion-chart');
    const sample = (): void =>
      void (body.removed || this.#chart.add(world.time, ...Object.values(PLOTS[chosen](body))));
    const start = (): void => {
      const length = world.options.unitsPerMeter === 1 ? 'm' : 'px';
      const unit = { Position: length, Velocity: `${length}/s` }[chosen] ?? 'rad, rad/s';
      const lines = Object.fromEntries(
        Object.keys(PLOTS[chosen](body)).map((name, i) => [name, [COLORS.coral, COLORS.blue][i]]),
      );
      this.#life.abort();
      this.#life = new AbortController();
      this.#chart = new Chart({ title: `${chosen} (${unit})`, lines, xUnit: ' s' }, this.#life.signal);
      area.replaceChildren(this.#chart.element);
      sample();
    };
    const options = Object.fromEntries(Object.keys(PLOTS).map((name) => [name, name]));
    const chooser = control(choice<string>('Plot', chosen, options), chosen, (name) => {
      chosen = `${name}`;
      start();
    });
    this.element.append(chooser.element, area);
    start();
    const stop = world.on('afterStep', sample);
    signal.addEventListener('abort', () => {
      stop();
      this.#life.abort();
    });
  }

  draw(): void {
    this.#chart.draw();
  }
}

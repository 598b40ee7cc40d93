/** The controls of a game: keys, and buttons on the stage for fingers. */

import type { World } from '../../src/2d.ts';
import type { Host } from '../stage.ts';
import { box, element } from './dom.ts';
import { isShortcut } from './keys.ts';

const ACTIONS = {
  left: { symbol: '←', codes: ['ArrowLeft', 'KeyA'] },
  right: { symbol: '→', codes: ['ArrowRight', 'KeyD'] },
  jump: { symbol: '↑', codes: ['ArrowUp', 'KeyW', 'Space'] },
  swap: { symbol: 'E', codes: ['KeyE'] },
  back: { symbol: '↓', codes: ['ArrowDown', 'KeyS'] },
  forward: { symbol: '↑', codes: ['ArrowUp', 'KeyW'] },
};

export type Action = keyof typeof ACTIONS;

/** Those of the 3D scenes that are played. A 2D scene's script names its own. */
export const SOLID_PADS: Readonly<Record<string, Action[] | undefined>> = {
  lakeside: ['left', 'right', 'swap', 'back', 'forward'],
};

export class Pad {
  readonly #held = new Set<Action>();
  readonly #pressed = new Set<Action>();

  /** What is held, and what was pressed since the last call, however briefly. */
  take(): Action[] {
    const actions = [...this.#held, ...this.#pressed];
    this.#pressed.clear();
    return actions;
  }

  /** A set that is taken anew for each step of a world, before the listeners that are added later read it. */
  follow(world: World): ReadonlySet<Action> {
    const actions = new Set<Action>();
    this.#pressed.clear();
    world.on('beforeStep', () => {
      actions.clear();
      for (const action of this.take()) actions.add(action);
    });
    return actions;
  }

  constructor(actions: readonly Action[], host: Host) {
    if (actions.length === 0) return;
    const held = this.#held;
    const { signal } = host;
    const press = (action: Action): unknown => [held, this.#pressed].map((actions) => actions.add(action));
    const buttons = actions.map((action) =>
      element(
        'button',
        {
          type: 'button',
          ariaLabel: action,
          onpointerdown: () => press(action),
          onpointerup: () => held.delete(action),
          onpointerleave: () => held.delete(action),
          // A long press would open a menu.
          oncontextmenu: (event) => event.preventDefault(),
        },
        ACTIONS[action].symbol,
      ),
    );
    host.element.append(box('pad', ...buttons));
    const onKey = (event: KeyboardEvent): void => {
      const action = actions.find((each) => ACTIONS[each].codes.includes(event.code));
      if (!action) return;
      if (event.type === 'keyup') held.delete(action);
      if (!isShortcut(event)) return;
      if (event.type === 'keydown') press(action);
      event.preventDefault();
    };
    addEventListener('keydown', onKey, { signal });
    addEventListener('keyup', onKey, { signal });
    addEventListener('blur', () => held.clear(), { signal });
  }
}

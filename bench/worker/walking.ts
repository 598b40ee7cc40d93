import type { Character, Vector } from '../../scenes/types.ts';
import { type BodyState, TIME_STEP, type Walker } from '../engines/engine.ts';
import { addScaled, ZERO } from '../engines/geometry.ts';

/** A game's loop for one character. */
export class Stroll {
  readonly #walker: Walker;
  readonly #character: Character;
  readonly #gravity: number;
  readonly #velocity = { x: 0, y: 0, z: 0 };
  #heading: number;

  constructor(walker: Walker, character: Character, gravity: Vector) {
    this.#walker = walker;
    this.#character = character;
    this.#gravity = gravity.y;
    this.#heading = character.heading;
  }

  step(): void {
    const { speed, turning } = this.#character;
    const velocity = this.#velocity;
    this.#heading += turning * TIME_STEP;
    velocity.x = speed * Math.cos(this.#heading);
    velocity.y += this.#gravity * TIME_STEP;
    velocity.z = speed * Math.sin(this.#heading);
    if (this.#walker.walk(velocity)) velocity.y = 0;
  }

  /** Takes one more step, so that the velocity is that of its motion and not the one asked for. */
  static read(strolls: readonly Stroll[], stepWorld: () => void): BodyState[] {
    const before = strolls.map((stroll) => stroll.#walker.position());
    for (const stroll of strolls) stroll.step();
    stepWorld();
    return strolls.map((stroll, i) => {
      const position = stroll.#walker.position();
      return { position, velocity: addScaled(ZERO, addScaled(position, before[i], -1), 1 / TIME_STEP) };
    });
  }
}

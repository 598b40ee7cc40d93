import { SENSOR } from '../../state/shapes.ts';
import type { State } from '../../state/state.ts';
import { isExempt, isVetoed } from '../broad-phase/filter.ts';
import type { Admitting } from './search.ts';

/** The shapes that a body's first shape would collide with. */
export class BodyFilter implements Admitting {
  /** Says which other bodies do not count. */
  ignores: ((body: number) => boolean) | null = null;
  private readonly body: number;
  private readonly enabled: boolean;

  constructor({ bodies }: State, body: number) {
    this.body = body;
    this.enabled = bodies.spec[body].enabled !== false;
  }

  admits(state: State, shape: number): boolean {
    const { bodies, shapes } = state;
    const other = shapes.body[shape];
    if (other === this.body || !this.enabled || shapes.flags[shape] & SENSOR) return false;
    if (this.ignores?.(other)) return false;
    const own = shapes.surface[bodies.firstShape[this.body]];
    const { mask, category } = shapes.surface[shape];
    if (!(mask & own.category) || !(category & own.mask)) return false;
    return !isExempt(state, this.body, other) && !isVetoed(state, this.body, other);
  }
}

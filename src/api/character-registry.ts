/** A world's characters. They are the bodies whose specs say so; this only remembers which those are. */
import { anything, nonNegative, numberWhere, positive, record, text } from '../checks/checks.ts';
import { standing, upOf } from '../collision/walker.ts';
import { type CharacterBodySpec, characterAt, walkerFor } from '../edits/characters.ts';
import { bearDown, carry, footholdOf } from '../edits/footholds.ts';
import { checkCapsule } from '../shapes/capsule.ts';
import { NONE } from '../state/table.ts';
import { Character } from './character.ts';
import type { Core } from './core.ts';
import { bits } from './definitions.ts';
import type { Dimension } from './dimension.ts';
import type { BodyLink } from './link.ts';

/** Of its height: a stair of 0.3 m for someone of 1.8 m. */
const DEFAULT_STEP = 1 / 6;

const size = { radius: positive, height: positive };
const gait = {
  maxSlope: numberWhere('an angle in radians, at least 0 and below π/2', (angle) => angle >= 0 && angle < Math.PI / 2),
  stepHeight: nonNegative,
};
const strength = { maxForce: nonNegative };

/** The check of what a character's body keeps in its spec. */
export const characterSpec = record({ ...size, ...gait }, strength);

const characterDefinition = record(size, {
  position: anything,
  ...gait,
  ...strength,
  mass: positive,
  category: bits,
  mask: bits,
  name: text,
  userData: anything,
});

export class CharacterRegistry<D extends Dimension> {
  private readonly core: Core<D>;
  private readonly handles = new WeakMap<BodyLink<D>, Character<D>>();
  /** In creation order. Some may have been removed. */
  private links: BodyLink<D>[] = [];
  /** How often the world had been restored when `links` was last made. */
  private restores = 0;

  constructor(core: Core<D>) {
    this.core = core;
    core.aroundStep = (dt) => (this.mayHaveAny && this.present().length > 0 ? this.board(dt) : undefined);
  }

  add(definition: unknown): Character<D> {
    const { core } = this;
    const { dialect, state } = core;
    const { radius, height, maxSlope, stepHeight, maxForce, position, ...rest } = characterDefinition(
      definition,
      'character',
    );
    checkCapsule(radius, height, 'character');
    const character = characterSpec(
      { radius, height, maxSlope: maxSlope ?? Math.PI / 4, stepHeight: stepHeight ?? DEFAULT_STEP * height, maxForce },
      'character',
    );
    this.present();
    const link = core.bodies.add({
      ...rest,
      type: 'kinematic',
      shape: { type: 'capsule', radius, height },
      position: position === undefined ? position : dialect.vector(position, 'character.position'),
      ...dialect.fromTurn(standing(upOf(state))),
    });
    core.edit(() => {
      const spec: CharacterBodySpec = { ...state.bodies.spec[link.row], character };
      state.bodies.spec[link.row] = spec;
      this.links.push(link);
    });
    return this.handleOf(link);
  }

  list(): readonly Character<D>[] {
    return Object.freeze(this.present().map((link) => this.handleOf(link)));
  }

  private handleOf(link: BodyLink<D>): Character<D> {
    const handle = this.handles.get(link) ?? new Character(link);
    this.handles.set(link, handle);
    return handle;
  }

  /** Unlike `present`, it allocates nothing. */
  private get mayHaveAny(): boolean {
    return this.links.length > 0 || this.restores !== this.core.restores;
  }

  private present(): readonly BodyLink<D>[] {
    const { bodies, restores } = this.core;
    if (restores !== this.restores)
      this.links = [...bodies.links.values()].filter(({ row }) => characterAt(this.core.state, row));
    else if (this.links.length > 0) this.links = this.links.filter(({ removed }) => !removed);
    this.restores = restores;
    return this.links;
  }

  /** Before a step: notes where each stands and puts its weight there, and returns what carries them after it. */
  private board(dt: number): () => void {
    const { state } = this.core;
    const riders = this.links.map((link) => {
      const ground = walkerFor(state, link.row).ground();
      if (ground) bearDown(state, link.row, ground, dt);
      return { link, foothold: ground && footholdOf(state, ground, dt) };
    });
    return () => {
      for (const { link, foothold } of riders) if (link.row !== NONE) carry(state, link.row, foothold);
    };
  }
}

/** Keeps one body in line with the props of its component, and with what is under its group. */
import type { Mesh, Object3D } from 'three';
import type { Body, ShapeDefinition } from '../3d.ts';
import { poseFields, updateWorldMatrix } from '../three/frames.ts';
import { type EventProps, listen } from './events.ts';
import { type Source, sourcesUnder } from './fitting.ts';
import { changes, type Fields, isSame } from './props.ts';
import type { AutoCollider, Stage } from './stage.ts';

/** The props that give its position, and those that give its rotation. */
export type Place = Readonly<Record<'position' | 'rotation', unknown>>;

/** What the props ask of a body. */
export interface Wanted {
  readonly fields: Fields;
  readonly events: EventProps;
  readonly auto: AutoCollider;
  /** Whether hidden meshes are fitted too. */
  readonly includeInvisible?: boolean;
  readonly place: Place;
}

/** What a field goes back to where `null` will not do. */
const DEFAULTS: Fields = { type: 'dynamic', velocity: { x: 0, y: 0, z: 0 }, angularVelocity: { x: 0, y: 0, z: 0 } };
/** In kg, for a dynamic body whose meshes have yet to come. */
const STAND_IN_MASS = 1;

export const withStandInMass = (fields: Fields, shapes: readonly ShapeDefinition[]): Fields =>
  shapes.length > 0 || 'mass' in fields ? fields : { ...fields, density: undefined, mass: STAND_IN_MASS };

/** In an order in which no state on the way is refused: a mass before its shapes go, and a mesh only on what is not dynamic. */
export function assignFields(body: Body, before: Fields, now: Fields): void {
  const isEmpty = (now.shape as unknown[]).length === 0;
  const rank = ([key, value]: [string, unknown]): number => {
    if (key === 'type') return (value ?? 'dynamic') === 'dynamic' ? 3 : 0;
    return key === 'shape' ? 2 : key === 'mass' && isEmpty ? 1 : value === null ? 4 : 5;
  };
  for (const [key, value] of changes(before, now).sort((a, b) => rank(a) - rank(b)))
    Object.assign(body, { [key]: value ?? DEFAULTS[key] ?? null });
}

/** Assigns the position or the rotation only if its props changed, since the object's pose lags behind the body's. */
export function assignPlace(body: Body, object: Object3D, before: Place, now: Place): void {
  for (const [key] of changes(before, now)) Object.assign(body, { [key]: poseFields(object)[key as keyof Place] });
}

export class Mount {
  body: Body | null = null;
  readonly #stage: Stage;
  #object: Object3D | null = null;
  #wanted?: Wanted;
  #applied: Fields = {};
  #place!: Place;
  #sources = new Map<Object3D, Source & { shapes: ShapeDefinition[] }>();
  #heard: string[] = [];
  #stopListening?: () => void;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** For a change under its group that came without a render of its own. */
  readonly invalidate = (): void => {
    this.#stage.due.add(this.#refresh);
    this.#stage.prepareSoon();
  };

  /** A mesh tells no one when it is given another geometry. */
  readonly #checkGeometries = (): void => {
    for (const { object, geometry } of this.#sources.values())
      if (geometry && geometry !== (object as Mesh).geometry) this.#refresh();
  };

  update(object: Object3D, wanted: Wanted): void {
    this.#stage.before.add(this.#checkGeometries);
    [this.#object, this.#wanted] = [object, wanted];
    this.#refresh();
  }

  unmount(): void {
    const { body } = this;
    this.#stage.before.delete(this.#checkGeometries);
    this.#stopListening?.();
    if (body && !body.removed) this.#stage.world.remove(body);
    if (this.#object) this.#stage.sync.remove(this.#object);
    [this.body, this.#object, this.#heard] = [null, null, []];
  }

  #shapes(object: Object3D, { auto, includeInvisible }: Wanted): ShapeDefinition[] {
    const watch = (part: Object3D): void => {
      for (const event of ['childadded', 'childremoved'] as const) part.addEventListener(event, this.invalidate);
    };
    // A mesh that only blinks keeps its shape.
    const counts = ({ object: part, isHidden }: Source): boolean =>
      !isHidden || !!includeInvisible || this.#sources.has(part);
    const sources = sourcesUnder(object, auto, watch)
      .filter(counts)
      .map((source) => {
        const known = this.#sources.get(source.object);
        return { ...source, shapes: known && isSame(known.key, source.key) ? known.shapes : source.make() };
      });
    this.#sources = new Map(sources.map((source) => [source.object, source]));
    return sources.flatMap(({ shapes }) => shapes);
  }

  #listen(body: Body, { events }: Wanted): void {
    const given = [events, ...Array.from(this.#sources.values(), ({ mark }) => mark?.events ?? {})];
    const names = [
      ...new Set(given.flatMap((props) => Object.entries(props).flatMap(([name, handler]) => (handler ? name : [])))),
    ];
    if (isSame(names, this.#heard)) return;
    this.#stopListening?.();
    this.#heard = names;
    this.#stopListening = listen(this.#stage, body, names, (shape = -1) => {
      const marks = [...this.#sources.values()].flatMap(({ shapes, mark }) => shapes.map(() => mark));
      return [this.#wanted?.events ?? {}, marks[shape]?.events ?? {}];
    });
  }

  readonly #refresh = (): void => {
    const [object, wanted, { world, sync, objects, due }] = [this.#object, this.#wanted, this.#stage];
    due.delete(this.#refresh);
    if (!object || !wanted || this.body?.removed) return;
    updateWorldMatrix(object);
    object.updateMatrixWorld(true);
    const shape = this.#shapes(object, wanted);
    const fields = { ...withStandInMass(wanted.fields, shape), shape };
    if ((wanted.fields.type ?? 'dynamic') === 'dynamic' && shape.some(({ type }) => type === 'mesh'))
      throw new RangeError(
        'A dynamic <RigidBody> cannot have a "trimesh". Use colliders="hull", or hulls from kuula/decompose.',
      );
    if (this.body) {
      assignFields(this.body, this.#applied, fields);
      assignPlace(this.body, object, this.#place, wanted.place);
    } else {
      this.body = world.add({ ...fields, ...poseFields(object) });
      objects.set(this.body, object);
      sync.add(this.body, object);
      this.#stage.prepareSoon();
    }
    [this.#applied, this.#place] = [fields, wanted.place];
    this.#listen(this.body, wanted);
  };
}

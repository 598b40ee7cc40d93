/** The shapes of the meshes and colliders under a body's group, in that body's frame. */
import { Matrix4, Mesh, type Object3D, Quaternion, Vector3 } from 'three';
import type { ShapeDefinition } from '../3d.ts';
import { intoBodyOf, poseOf, worldScale } from '../three/frames.ts';
import { fit } from '../three/shapes.ts';
import { surfacesOf } from '../three/surface.ts';
import type { MeetingProps } from './events.ts';
import type { Fields } from './props.ts';
import type { AutoCollider } from './stage.ts';

/** What a collider component leaves on its object. */
export interface Mark {
  /** The props that its shape depends on. */
  readonly inputs: unknown;
  readonly surface: Fields;
  readonly events: MeetingProps;
  /** Its shape at a scale; or else what is fitted to the meshes under it. */
  readonly shape?: (scale: Vector3) => ShapeDefinition;
  readonly auto?: AutoCollider;
}

/** One source of shapes. They are made anew only when its `key` changes. */
export interface Source {
  readonly object: Object3D;
  readonly key: unknown;
  readonly mark?: Mark;
  /** For a shape that is fitted to a mesh. */
  readonly geometry?: unknown;
  readonly isHidden: boolean;
  make(): ShapeDefinition[];
}

const KINDS = { cuboid: 'box', ball: 'sphere', hull: 'hull', trimesh: 'mesh' } as const;

export const marks = new WeakMap<Object3D, Mark>();
/** The objects that have bodies of their own. */
export const roots = new WeakSet<Object3D>();

/** A place within a body, without the rounding that the body's own motion leaves in it. */
const rounded = (numbers: readonly number[]): number[] => numbers.map((x) => Math.round(x * 1e6) + 0);

function placed(shape: ShapeDefinition, object: Object3D, root: Object3D): ShapeDefinition {
  const [own, { position, turn }] = [poseOf(object), poseOf(root)];
  const back = turn.invert();
  const { x, y, z, w } = shape.rotation ?? new Quaternion();
  const rotation = back
    .clone()
    .multiply(own.turn)
    .multiply(new Quaternion(x, y, z, w));
  const offset = new Vector3()
    .copy(shape.offset ?? new Vector3())
    .applyQuaternion(own.turn)
    .add(own.position)
    .sub(position)
    .applyQuaternion(back);
  return {
    ...shape,
    offset: { x: offset.x, y: offset.y, z: offset.z },
    rotation: { x: rotation.x, y: rotation.y, z: rotation.z, w: rotation.w },
  };
}

export const fitted = (mesh: Object3D, toBody: Matrix4, auto: Exclude<AutoCollider, false>): ShapeDefinition[] =>
  surfacesOf([mesh], toBody, auto !== 'trimesh').map((surface) => fit(surface, KINDS[auto]));

/** For one instance of a mesh. */
export const fittedAtScale = ({ geometry }: Mesh, { x, y, z }: Vector3, auto: AutoCollider): ShapeDefinition[] =>
  auto ? fitted(new Mesh(geometry), new Matrix4().makeScale(x, y, z), auto) : [];

/** The world matrices must be up to date. `visit` is shown each object that belongs to the body. */
export function sourcesUnder(root: Object3D, rootAuto: AutoCollider, visit: (object: Object3D) => void): Source[] {
  const [sources, toBody]: [Source[], Matrix4] = [[], intoBodyOf(root)];
  function walk(object: Object3D, inherited: AutoCollider, isShown: boolean, above?: Mark): void {
    visit(object);
    const mark = marks.get(object) ?? above;
    const [auto, shape] = [mark?.auto ?? inherited, marks.get(object)?.shape];
    const add = (inputs: unknown, shapes: () => ShapeDefinition[]): void => {
      const key = [inputs, mark?.surface, rounded(object.matrixWorld.clone().premultiply(toBody).elements)];
      sources.push({
        object,
        key,
        mark,
        geometry: shape ? undefined : (object as Mesh).geometry,
        isHidden: !(isShown || mark?.auto || shape),
        make: () => shapes().map((own) => ({ ...placed(own, object, root), ...mark?.surface })),
      });
    };
    if (shape) add(mark?.inputs, () => [shape(worldScale(object))]);
    else if (auto && (object as Mesh).isMesh)
      add([auto, (object as Mesh).geometry], () => fitted(object, intoBodyOf(object), auto));
    for (const child of object.children) if (!roots.has(child)) walk(child, auto, isShown && child.visible, mark);
  }
  walk(root, rootAuto, true);
  return sources;
}

/** Draws the worker's bodies: one instanced mesh for each geometry and finish. */
import { Color, DynamicDrawUsage, Group, InstancedMesh, Matrix4, Quaternion, type Raycaster, Vector3 } from 'three';
import { RAINBOW } from '../../scenes/gallery/pieces.ts';
import type { ShapeDefinition, Vector } from '../../src/3d.ts';
import { Dots } from './dots.ts';
import { type Floor, floorOf, LEAST_FLOOR_Y } from './floors.ts';
import { type Form, formOf } from './geometry.ts';
import { POSE_SIZE } from './layout.ts';
import { type Finish, MATERIALS } from './materials.ts';
import type { Appearance } from './worker.ts';

const COLORS: Partial<Record<Finish, string>> = {
  floor: '#3e475e',
  glass: '#9db8e8',
  pane: '#9db8e8',
  water: '#2f8fe8',
};
const FIXED_COLOR = '#66728c';
/** In sizes of the framed scene. */
const FLOOR_RADIUS = 2.5;

/** More balls than this are seen as a crowd, and get no dots. */
const MOST_DOTS = 64;

const [position, rotation, matrix] = [new Vector3(), new Quaternion(), new Matrix4()];
const UNSCALED = new Vector3(1, 1, 1);

interface Instance {
  /** Among the appearances. */
  readonly index: number;
  /** From the geometry to the body's frame. */
  readonly placement: Matrix4;
  readonly color: Color;
}

function finishOf({ glass, size, isFluid }: Appearance, shape: ShapeDefinition): Finish {
  if (isFluid || shape.fluid) return 'water';
  if (shape.type === 'plane') {
    return !size && position.copy(shape.normal).normalize().y > LEAST_FLOOR_Y ? 'floor' : 'pane';
  }
  if (glass || shape.sensor) return 'glass';
  if (shape.type === 'sphere') return 'marble';
  if (shape.type === 'heightfield') return 'terrain';
  return shape.type === 'mesh' ? 'sheet' : 'solid';
}

function colorOf({ color, type, id }: Appearance, finish: Finish): Color {
  const usual = type === 'dynamic' ? RAINBOW[id % RAINBOW.length] : FIXED_COLOR;
  return new Color(color ?? COLORS[finish] ?? usual);
}

function frameOf({ offset, rotation: turn }: ShapeDefinition): Matrix4 {
  const { x, y, z, w } = turn ?? { x: 0, y: 0, z: 0, w: 1 };
  return new Matrix4().compose(position.copy(offset ?? { x: 0, y: 0, z: 0 }), rotation.set(x, y, z, w), UNSCALED);
}

export class BodyMeshes extends Group {
  readonly #appearances: readonly Appearance[];
  readonly #batches = new Map<InstancedMesh, Instance[]>();
  readonly #balls: Instance[];
  readonly #dots: Dots;
  #poses: Float32Array = new Float32Array();
  /** Of a typical moving shape: what arrows are measured against. */
  readonly typicalRadius: number;

  constructor(appearances: readonly Appearance[], sceneSize: number) {
    super();
    this.#appearances = appearances;
    const kinds = new Map<string, { form: Form; finish: Finish; instances: Instance[] }>();
    appearances.forEach((appearance, index) => {
      for (const shape of appearance.shapes) {
        const finish = finishOf(appearance, shape);
        const form = formOf(shape, appearance.size ?? sceneSize * (finish === 'pane' ? 0.4 : FLOOR_RADIUS));
        const kind = kinds.get(finish + form.key) ?? { form, finish, instances: [] };
        kinds.set(finish + form.key, kind);
        kind.instances.push({
          index,
          placement: frameOf(shape).multiply(form.placement),
          color: colorOf(appearance, finish),
        });
      }
    });
    const radii: number[] = [];
    for (const { form, finish, instances } of kinds.values()) {
      const mesh = new InstancedMesh(form.create(instances.length), MATERIALS[finish], instances.length);
      mesh.instanceMatrix.setUsage(DynamicDrawUsage);
      mesh.frustumCulled = false;
      mesh.castShadow = !MATERIALS[finish].transparent;
      mesh.receiveShadow = mesh.castShadow || finish === 'floor';
      mesh.renderOrder = finish === 'floor' ? -1 : 0;
      mesh.geometry.computeBoundingSphere();
      instances.forEach(({ index, color, placement }, instance) => {
        mesh.setColorAt(instance, color);
        const radius = (mesh.geometry.boundingSphere?.radius ?? 1) * placement.getMaxScaleOnAxis();
        if (appearances[index].type === 'dynamic') radii.push(radius);
      });
      this.#batches.set(mesh, instances);
      this.add(mesh);
    }
    const balls = [...kinds.values()]
      .flatMap(({ finish, instances }) => (finish === 'marble' ? instances : []))
      .filter(({ index }) => appearances[index].type === 'dynamic');
    this.#balls = balls.length > MOST_DOTS ? [] : balls;
    this.#dots = new Dots(this.#balls.map(({ color }) => color));
    this.add(this.#dots);
    this.typicalRadius = radii.sort((a, b) => a - b)[radii.length >> 1] ?? 1;
  }

  #poseOf(index: number): Matrix4 {
    const at = POSE_SIZE * index;
    return matrix.compose(position.fromArray(this.#poses, at), rotation.fromArray(this.#poses, at + 3), UNSCALED);
  }

  pose(poses: Float32Array): void {
    this.#poses = poses;
    for (const [mesh, instances] of this.#batches) {
      instances.forEach(({ index, placement }, instance) => {
        mesh.setMatrixAt(instance, this.#poseOf(index).multiply(placement));
      });
      mesh.instanceMatrix.needsUpdate = true;
      mesh.boundingSphere = null;
    }
    this.#balls.forEach(({ index, placement }, dot) => {
      this.#dots.place(dot, position.setFromMatrixPosition(this.#poseOf(index).multiply(placement)));
    });
  }

  /** Those of the static bodies, as they were last posed. */
  floors(): Floor[] {
    return this.#appearances.flatMap(({ type, shapes }, index) =>
      type === 'static'
        ? shapes.flatMap((shape) => floorOf(shape, frameOf(shape).premultiply(this.#poseOf(index))) ?? [])
        : [],
    );
  }

  /** The dynamic body that a ray meets first, looking through glass, or else the nearest within an angle of the ray. */
  pick(raycaster: Raycaster, reach: number): { id: number; point: Vector3; localPoint: Vector } | undefined {
    const [hit] = raycaster.intersectObjects(this.children.filter((mesh) => mesh.castShadow));
    const met = hit && this.#batches.get(hit.object as InstancedMesh)?.[hit.instanceId ?? 0].index;
    const { index, point } =
      met !== undefined && this.#appearances[met].type === 'dynamic'
        ? { index: met, point: hit.point }
        : this.#nearest(raycaster, reach);
    if (!point) return undefined;
    return {
      id: this.#appearances[index].id,
      point,
      localPoint: point.clone().applyMatrix4(this.#poseOf(index).invert()),
    };
  }

  #nearest({ ray }: Raycaster, reach: number): { index: number; point?: Vector3 } {
    let nearest: { index: number; angle: number; point?: Vector3 } = { index: 0, angle: reach };
    for (const { index, placement } of [...this.#batches.values()].flat()) {
      if (this.#appearances[index].type !== 'dynamic') continue;
      const point = new Vector3().setFromMatrixPosition(this.#poseOf(index).multiply(placement));
      const angle = position.subVectors(point, ray.origin).angleTo(ray.direction);
      if (angle < nearest.angle) nearest = { index, angle, point };
    }
    return nearest;
  }

  override dispose(): void {
    super.dispose();
    this.removeFromParent();
    this.#dots.geometry.dispose();
    for (const mesh of this.#batches.keys()) {
      mesh.geometry.dispose();
      mesh.dispose();
    }
  }
}

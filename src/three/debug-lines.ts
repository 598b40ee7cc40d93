import { BufferAttribute, BufferGeometry, DynamicDrawUsage, LineBasicMaterial, LineSegments } from 'three';
import type { World } from '../3d.ts';
import { wrongType } from '../checks/checks.ts';

/** A world's `debugLines()` as an object to add to a scene. Call `update` before each render. */
export class DebugLines extends LineSegments<BufferGeometry, LineBasicMaterial> {
  readonly #world: World;

  /** It starts with the lines that the world has now. */
  constructor(world: World) {
    if (world?.dimensions !== 3) wrongType('world', 'a World of kuula/3d', world);
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, toneMapped: false }));
    this.#world = world;
    this.frustumCulled = false;
    this.update();
  }

  /** Takes the world's lines again. */
  update(): void {
    const { vertices, colors } = this.#world.debugLines();
    const { geometry } = this;
    for (const [name, values] of [
      ['position', vertices],
      ['color', colors],
    ] as const) {
      // A buffer on the graphics card cannot grow, so a new one gets room to spare.
      if (!geometry.hasAttribute(name) || geometry.getAttribute(name).array.length < values.length) {
        geometry.dispose();
        const room = new Float32Array(2 * values.length);
        geometry.setAttribute(name, new BufferAttribute(room, 3).setUsage(DynamicDrawUsage));
      }
      const attribute = geometry.getAttribute(name);
      attribute.array.set(values);
      attribute.needsUpdate = true;
    }
    geometry.setDrawRange(0, vertices.length / 3);
    // three.js works these out again when it next needs them.
    geometry.boundingSphere = null;
    geometry.boundingBox = null;
  }

  /** Lines of the same world. Like any clone in three.js, it shares the geometry and the material. */
  override clone(recursive?: boolean): this {
    return new (this.constructor as new (world: World) => this)(this.#world).copy(this, recursive);
  }

  /** Frees its buffers and material on the graphics card. */
  override dispose(): void {
    // Older releases of three.js have none.
    super.dispose?.();
    this.geometry.dispose();
    this.material.dispose();
  }
}

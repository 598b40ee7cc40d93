/** Gathers the triangles of meshes, as they are morphed, skinned and instanced. */
import { vec3 } from '../3d.ts';
import { budget } from '../formats/files.ts';
import { itemOf } from '../formats/parse.ts';
import { type Affine, apply, chain, fromMatrix, fromParts, IDENTITY, rotationAt, vectorAt } from './affine.ts';
import type { Asset } from './asset.ts';
import type { Primitive } from './schema.ts';
import type { PlacedNode } from './tree.ts';

export interface Triangles {
  readonly vertices: number[];
  readonly indices: number[];
}

const [TRIANGLES, STRIP] = [4, 5];

export class Gatherer {
  readonly #asset: Asset;
  readonly #nodes: readonly PlacedNode[];
  readonly #countTriangles = budget(4_000_000, 'triangles');
  readonly #countVertices = budget(12_000_000, 'vertices');
  readonly #countVisits = budget(2_000_000, 'uses of nodes and primitives');

  constructor(asset: Asset, nodes: readonly PlacedNode[]) {
    this.#asset = asset;
    this.#nodes = nodes;
  }

  async #corners({ indices, mode }: Primitive, count: number): Promise<ArrayLike<number>> {
    const order =
      indices === undefined ? Float64Array.from({ length: count }, (_, i) => i) : await this.#asset.numbers(indices, 1);
    const stray = order.find((corner) => !(Number.isInteger(corner) && corner >= 0 && corner < count));
    if (stray !== undefined) throw new RangeError(`accessors[${indices}] names vertex ${stray} of ${count}.`);
    if (mode === TRIANGLES) return order.subarray(0, order.length - (order.length % 3));
    this.#countVertices(order.length);
    return [...order.keys()].slice(2).flatMap((i) => [order[mode === STRIP ? i - 2 : 0], order[i - 1], order[i]]);
  }

  async #morphed({ attributes, targets }: Primitive, weights: readonly number[]): Promise<Float64Array> {
    const points = await this.#asset.numbers(attributes.POSITION, 3);
    for (const [k, { POSITION }] of targets.entries()) {
      if (!weights[k] || POSITION === undefined) continue;
      const shifts = await this.#asset.numbers(POSITION, 3);
      this.#countVertices(shifts.length / 3);
      for (let i = 0; i < points.length; i++) points[i] += weights[k] * shifts[i];
    }
    return points;
  }

  /** It leaves the points in the world. */
  async #skin(points: Float64Array, { attributes }: Primitive, at: number): Promise<void> {
    const { joints, inverseBindMatrices } = itemOf(this.#asset.json.skins, at, 'skins');
    const binds = inverseBindMatrices === undefined ? undefined : await this.#asset.numbers(inverseBindMatrices, 16);
    const bones = joints.map((joint, k) =>
      chain(itemOf(this.#nodes, joint, 'nodes').world, binds ? fromMatrix(binds, 16 * k) : IDENTITY),
    );
    const rest = points.slice();
    points.fill(0);
    for (let set = 0; `JOINTS_${set}` in attributes && `WEIGHTS_${set}` in attributes; set++) {
      const which = await this.#asset.numbers(attributes[`JOINTS_${set}`], 4);
      const weights = await this.#asset.numbers(attributes[`WEIGHTS_${set}`], 4);
      for (let i = 0; i < (4 * points.length) / 3; i++) {
        if (weights[i] === 0) continue;
        const first = 3 * (i >> 2);
        const moved = apply(itemOf(bones, which[i], `skins[${at}].joints`), vectorAt(rest, first));
        const { x, y, z } = vec3.addScaled(vectorAt(points, first), moved, weights[i]);
        points.set([x, y, z], first);
      }
    }
  }

  async #instances({ extensions }: PlacedNode): Promise<Affine[]> {
    const attributes = extensions.EXT_mesh_gpu_instancing?.attributes;
    if (!attributes) return [IDENTITY];
    const read = (name: string, width: number): Promise<Float64Array> | undefined =>
      name in attributes ? this.#asset.numbers(attributes[name], width) : undefined;
    const [moves, turns, scales] = [await read('TRANSLATION', 3), await read('ROTATION', 4), await read('SCALE', 3)];
    const length = (moves ?? scales)?.length ?? (3 * (turns?.length ?? 0)) / 4;
    this.#countVisits(length / 3);
    return Array.from({ length: length / 3 }, (_, i) => {
      const position = moves ? vectorAt(moves, 3 * i) : IDENTITY.origin;
      return fromParts(
        { position, rotation: turns ? rotationAt(turns, 4 * i) : rotationAt([0, 0, 0, 1]) },
        scales?.subarray(3 * i),
      );
    });
  }

  /** Adds a mesh under a map. A skin places it in the world, whatever its node's place, and from there `toBody` does. */
  async addMesh(out: Triangles, at: number, map: Affine, toBody: Affine, node?: PlacedNode): Promise<void> {
    const { primitives, weights } = itemOf(this.#asset.json.meshes, at, 'meshes');
    const instances = node ? await this.#instances(node) : [IDENTITY];
    for (const primitive of primitives) {
      this.#countVisits(instances.length);
      if (primitive.mode < TRIANGLES || !('POSITION' in primitive.attributes)) {
        this.#asset.warnings.add(`meshes[${at}] has a primitive without triangles, which is left out.`);
        continue;
      }
      const points = await this.#morphed(primitive, node?.weights ?? weights);
      const skin = 'JOINTS_0' in primitive.attributes ? node?.skin : undefined;
      if (skin !== undefined) await this.#skin(points, primitive, skin);
      const corners = await this.#corners(primitive, points.length / 3);
      this.#countTriangles((instances.length * corners.length) / 3);
      this.#countVertices((instances.length * points.length) / 3);
      for (const instance of instances) {
        const [whole, first] = [skin === undefined ? chain(map, instance) : toBody, out.vertices.length / 3];
        for (let i = 0; i < corners.length; i++) out.indices.push(first + corners[i]);
        for (let i = 0; i < points.length; i += 3) {
          const { x, y, z } = apply(whole, vectorAt(points, i));
          out.vertices.push(x, y, z);
        }
      }
    }
  }

  /** Adds the meshes of a node and of all under it. `map` stands in for that node's own place. */
  async addTree(out: Triangles, root: number, map: Affine, toBody: Affine): Promise<void> {
    const queue: [PlacedNode, Affine][] = [[itemOf(this.#nodes, root, 'nodes'), map]];
    for (const [node, placement] of queue) {
      this.#countVisits(1);
      if (node.mesh !== undefined) await this.addMesh(out, node.mesh, placement, toBody, node);
      for (const child of node.children) queue.push([this.#nodes[child], chain(placement, this.#nodes[child].local)]);
    }
  }
}

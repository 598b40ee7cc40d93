/** The definitions of a file's bodies. */
import { type BodyDefinition, type CombineRule, type ShapeDefinition, vec3 } from '../3d.ts';
import { decompose } from '../decompose.ts';
import { budget, within, withinAsync } from '../formats/files.ts';
import { itemOf } from '../formats/parse.ts';
import { type Affine, chain, into, vectorAt } from './affine.ts';
import type { Asset } from './asset.ts';
import { filterBits } from './filters.ts';
import { implicitShape } from './implicit-shapes.ts';
import { isKinematic, motionFields } from './motions.ts';
import { type Geometry, PHYSICS } from './schema.ts';
import type { PlacedNode } from './tree.ts';
import { Gatherer, type Triangles } from './triangles.ts';

const RULES: Record<string, CombineRule> = { average: 'average', minimum: 'min', maximum: 'max', multiply: 'multiply' };
/** Of its size: a mesh that is thinner has no hull as it is. */
const FLAT = 1e-5;

const isDisabled = ({ world }: PlacedNode): boolean => world.axes.every((axis) => vec3.length(axis) === 0);

/** As long as twice its area, for each triangle. */
const normalsOf = ({ vertices, indices }: Triangles): ReturnType<typeof vectorAt>[] =>
  Array.from({ length: indices.length / 3 }, (_, i) => {
    const [a, b, c] = [0, 1, 2].map((k) => vectorAt(vertices, 3 * indices[3 * i + k]));
    return vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a));
  });

async function hullOf(mesh: Triangles): Promise<ShapeDefinition[]> {
  const corners = Array.from(new Set(mesh.indices), (i) => vectorAt(mesh.vertices, 3 * i));
  const points = [...new Map(corners.map((point) => [Object.values(point).join(), point])).values()];
  const normal = vec3.normalize(normalsOf(mesh).reduce((a, b) => (vec3.length(b) > vec3.length(a) ? b : a)));
  const offsets = points.map((point) => vec3.subtract(point, points[0]));
  const size = offsets.reduce((most, offset) => Math.max(most, vec3.length(offset)), 0);
  const isFlat = offsets.every((offset) => Math.abs(vec3.dot(offset, normal)) < FLAT * size);
  return isFlat ? decompose(mesh, { maxHulls: 1 }) : [{ type: 'hull', points }];
}

export class Bodies {
  /** By the index of the node that stands for each. */
  readonly #shapes = new Map<number, ShapeDefinition[]>();
  readonly #asset: Asset;
  readonly #nodes: readonly PlacedNode[];
  readonly #gatherer: Gatherer;
  readonly #bits: ReturnType<typeof filterBits>;
  readonly #decomposed = new Map<string, ShapeDefinition[]>();
  readonly #countDecomposed = budget(200, 'different meshes to decompose');

  constructor(asset: Asset, nodes: readonly PlacedNode[]) {
    this.#asset = asset;
    this.#nodes = nodes;
    this.#gatherer = new Gatherer(asset, nodes);
    this.#bits = filterBits(asset.json.extensions[PHYSICS].collisionFilters);
  }

  #shapesAt(owner: number): ShapeDefinition[] {
    if (!this.#shapes.has(owner)) this.#shapes.set(owner, []);
    return this.#shapes.get(owner) as ShapeDefinition[];
  }

  /** Copies of a prop differ only by the rounding of their places. */
  async #decompose(mesh: Triangles): Promise<ShapeDefinition[]> {
    const reach = mesh.vertices.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
    const key = `${reach.toPrecision(5)} ${mesh.vertices.map((x) => Math.round((1e5 * x) / reach))} ${mesh.indices}`;
    if (!this.#decomposed.has(key)) {
      this.#countDecomposed(1);
      this.#decomposed.set(key, await decompose(mesh));
    }
    return this.#decomposed.get(key) as ShapeDefinition[];
  }

  /** A body that moves, and a trigger, need shapes with an inside. */
  async #shapesOf(
    { shape, node, mesh, convexHull }: Geometry,
    map: Affine,
    toBody: Affine,
    solid: boolean,
  ): Promise<ShapeDefinition[]> {
    const { shapes } = this.#asset.json.extensions.KHR_implicit_shapes;
    if (shape !== undefined) return [implicitShape(itemOf(shapes, shape, 'KHR_implicit_shapes.shapes'), map)];
    const triangles: Triangles = { vertices: [], indices: [] };
    if (node !== undefined) await this.#gatherer.addTree(triangles, node, map, toBody);
    else if (mesh !== undefined) await this.#gatherer.addMesh(triangles, mesh, map, toBody);
    if (triangles.indices.length === 0)
      throw new RangeError('Its geometry must name a shape, or a node or mesh with triangles.');
    return convexHull ? hullOf(triangles) : solid ? this.#decompose(triangles) : [{ type: 'mesh', ...triangles }];
  }

  #surfaceOf(material?: number, filter?: number): Partial<ShapeDefinition> {
    const bits = filter === undefined ? {} : itemOf(this.#bits, filter, 'collisionFilters');
    if (material === undefined) return bits;
    const { dynamicFriction, frictionCombine, restitutionCombine, ...rest } = itemOf(
      this.#asset.json.extensions[PHYSICS].physicsMaterials,
      material,
      'physicsMaterials',
    );
    if (rest.staticFriction < dynamicFriction)
      this.#asset.warnings.add(
        `physicsMaterials[${material}] has less static than dynamic friction, and gets the dynamic for both.`,
      );
    const rules = {
      frictionCombine: RULES[frictionCombine ?? ''],
      restitutionCombine: RULES[restitutionCombine ?? ''],
    };
    return { friction: dynamicFriction, ...rest, ...rules, ...bits };
  }

  async #addPhysics(node: PlacedNode): Promise<void> {
    const { motion, collider, trigger } = node.extensions[PHYSICS] ?? {};
    const moved = this.#nodes[node.mover ?? -1]?.extensions[PHYSICS]?.motion;
    const add = async (geometry: Geometry, owner: number, surface: Partial<ShapeDefinition>): Promise<void> => {
      const [toBody, solid] = [into(this.#nodes[owner].pose), !!surface.sensor || (!!moved && !isKinematic(moved))];
      for (const shape of await this.#shapesOf(geometry, chain(toBody, node.world), toBody, solid))
        this.#shapesAt(owner).push({ ...shape, ...surface, name: node.name } as ShapeDefinition);
    };
    if (motion) this.#shapesAt(node.index);
    if (collider)
      await add(
        collider.geometry,
        node.mover ?? node.index,
        this.#surfaceOf(collider.physicsMaterial, collider.collisionFilter),
      );
    if (!trigger?.geometry) return;
    const filter =
      trigger.collisionFilter ?? this.#nodes[node.compound ?? -1]?.extensions[PHYSICS]?.trigger?.collisionFilter;
    await add(trigger.geometry, node.mover ?? node.compound ?? node.index, {
      ...this.#surfaceOf(undefined, filter),
      sensor: true,
    });
  }

  async #addScenery(node: PlacedNode): Promise<void> {
    if (node.mesh === undefined) return;
    const [triangles, toBody]: [Triangles, Affine] = [{ vertices: [], indices: [] }, into(node.pose)];
    await this.#gatherer.addMesh(triangles, node.mesh, chain(toBody, node.world), toBody, node);
    if (normalsOf(triangles).some((normal) => vec3.length(normal) > 0))
      this.#shapesAt(node.index).push({ type: 'mesh', ...triangles });
    else this.#asset.warnings.add(`${node.label} has no triangle with an area, and is left out.`);
  }

  /** In the order of their nodes. A file with no physics gives a static mesh for each node that has one. */
  async define(): Promise<Map<number, BodyDefinition>> {
    const shown = this.#nodes.filter((node) => node.inScene && !isDisabled(node));
    const hasPhysics = this.#nodes.some(({ extensions }) => Object.keys(extensions[PHYSICS] ?? {}).length > 0);
    for (const node of shown)
      await withinAsync(node.label, hasPhysics ? this.#addPhysics(node) : this.#addScenery(node));
    const owners = shown.filter(({ index }) => this.#shapes.has(index));
    return new Map(
      owners.map((node) => {
        const [shape, motion] = [this.#shapesAt(node.index), node.extensions[PHYSICS]?.motion];
        const isSolid = shape.some(({ sensor }) => !sensor);
        const fields = motion
          ? within(node.label, () => motionFields(motion, node, isSolid))
          : { type: 'static' as const };
        return [node.index, { name: node.name, shape, ...node.pose, ...fields, userData: node.extras }];
      }),
    );
  }
}

/** Where each node is, and which are in the scene. */
import { quat, vec3 } from '../3d.ts';
import { within } from '../formats/files.ts';
import { itemOf } from '../formats/parse.ts';
import {
  type Affine,
  chain,
  fromMatrix,
  fromParts,
  IDENTITY,
  type Pose,
  rotationAt,
  turnOf,
  vectorAt,
  volumeOf,
} from './affine.ts';
import { type Gltf, type GltfNode, PHYSICS } from './schema.ts';

export interface PlacedNode extends GltfNode {
  readonly index: number;
  /** For messages. */
  readonly label: string;
  readonly local: Affine;
  readonly world: Affine;
  /** The rigid part of its place, which `MeshSync` takes to be its body's. */
  readonly pose: Pose;
  readonly parent?: number;
  /** The nearest node with a motion, from itself upwards. */
  readonly mover?: number;
  /** The nearest compound trigger that lists it. */
  readonly compound?: number;
  readonly inScene: boolean;
}

function place(node: GltfNode, parent?: PlacedNode): Pick<PlacedNode, 'local' | 'world' | 'pose'> {
  const matrix = node.matrix && fromMatrix(node.matrix);
  const turn = matrix ? turnOf(matrix.axes) : rotationAt(node.rotation);
  const local = matrix ?? fromParts({ position: vectorAt(node.translation), rotation: turn }, node.scale);
  const above = parent?.world ?? IDENTITY;
  const world = chain(above, local);
  // A mirroring parent reverses all three axes, which commutes with every turn.
  const parentTurn = turnOf(above.axes.map((axis) => vec3.scale(axis, Math.sign(volumeOf(above)))));
  return { local, world, pose: { position: world.origin, rotation: quat.multiply(parentTurn, turn) } };
}

/** By index. */
export function placeNodes({ nodes, scenes, scene }: Gltf): PlacedNode[] {
  const parents = new Map<number, number>();
  nodes.forEach(({ children }, index) => {
    for (const child of children) {
      within(`nodes[${index}]`, () => itemOf(nodes, child, 'nodes'));
      if (parents.has(child)) throw new RangeError(`nodes[${child}] has two parents.`);
      parents.set(child, index);
    }
  });
  const order = [...nodes.keys()].filter((index) => !parents.has(index));
  const shown = new Set(scenes.length > 0 ? itemOf(scenes, scene ?? 0, 'scenes').nodes : order);
  for (const root of shown) itemOf(nodes, root, 'nodes');
  const [placed, compounds] = [new Array<PlacedNode>(nodes.length), new Map<number, number>()];
  for (const index of order) {
    const [node, parent] = [nodes[index], placed[parents.get(index) ?? -1] as PlacedNode | undefined];
    const label = `nodes[${index}]${node.name ? ` (${JSON.stringify(node.name.slice(0, 60))})` : ''}`;
    const { motion, trigger } = node.extensions[PHYSICS] ?? {};
    for (const part of trigger?.nodes ?? []) compounds.set(part, compounds.get(index) ?? index);
    const links = { parent: parent?.index, mover: motion ? index : parent?.mover, compound: compounds.get(index) };
    const inScene = shown.has(index) || !!parent?.inScene;
    placed[index] = { ...node, ...within(label, () => place(node, parent)), ...links, index, label, inScene };
    for (const child of node.children) order.push(child);
  }
  const looped = nodes.findIndex((_, index) => !placed[index]);
  if (looped >= 0)
    throw new RangeError(`nodes[${looped}] is in or under a loop of nodes that are their own ancestors.`);
  return placed;
}

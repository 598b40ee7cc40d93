/** `kuula/gltf`: a world from a glTF file's physics, or from its meshes if it has none. */
import { type Body, type BodyDefinition, type Joint, quat, World } from '../3d.ts';
import { anything, record, wrongType } from '../checks/checks.ts';
import { type Bytes, Files, type Read, within } from '../formats/files.ts';
import { itemOf } from '../formats/parse.ts';
import { apply, into, type Pose } from './affine.ts';
import { Asset } from './asset.ts';
import { Bodies } from './bodies.ts';
import { jointFields } from './joints.ts';
import { PHYSICS } from './schema.ts';
import { type PlacedNode, placeNodes } from './tree.ts';

/** What `loadGltf` takes beside the file. */
export interface GltfOptions {
  /** Gives the bytes of a file that the document names, by its path from the document's folder. */
  readonly read?: Read;
  /** The world to add to. Default: a new one, in which frictions and restitutions are averaged. */
  readonly world?: World;
}

/** What was made from a glTF file. */
export interface LoadedGltf {
  /** The one that was given, or a new one. */
  readonly world: World;
  /** By the index of its node. */
  readonly bodies: Map<number, Body>;
  /** By the index of its node. */
  readonly joints: Map<number, Joint>;
  /** What the file holds and the world does not. */
  readonly warnings: string[];
}

const checkOptions = record({}, { read: anything, world: anything });

function populate(
  world: World,
  asset: Asset,
  nodes: PlacedNode[],
  definitions: Map<number, BodyDefinition>,
): LoadedGltf {
  const [bodies, joints] = [new Map<number, Body>(), new Map<number, Joint>()];
  for (const [index, body] of definitions)
    bodies.set(
      index,
      within(nodes[index].label, () => world.add(body)),
    );

  /** A joint to a static collider is to its body, so that the two do not collide. */
  function endAt(node: PlacedNode): [Body | undefined, Pose] {
    let at: number | undefined = node.mover ?? node.index;
    while (at !== undefined && !bodies.has(at)) at = nodes[at].parent;
    if (at === undefined) return [undefined, node.pose];
    const { pose } = nodes[at];
    const rotation = quat.multiply(quat.invert(pose.rotation), node.pose.rotation);
    return [bodies.get(at), { position: apply(into(pose), node.pose.position), rotation }];
  }

  for (const node of nodes) {
    const given = node.inScene ? node.extensions[PHYSICS]?.joint : undefined;
    if (!given) continue;
    within(node.label, () => {
      const fields = jointFields(itemOf(asset.json.extensions[PHYSICS].physicsJoints, given.joint, 'physicsJoints'));
      const [[a, localFrameA], [other, localFrameB]] = [node, itemOf(nodes, given.connectedNode, 'nodes')].map(endAt);
      if (a === other || (a?.type !== 'dynamic' && other?.type !== 'dynamic'))
        return void asset.warnings.add(`${node.label} joins nothing that can move apart, and is left out.`);
      const b = other ?? world.add({ type: 'static', shape: [] });
      const ends = { a, b, localFrameA, localFrameB, collide: given.enableCollision };
      joints.set(node.index, world.addJoint({ type: 'generic', name: node.name, ...ends, ...fields }));
    });
  }
  return { world, bodies, joints, warnings: [...asset.warnings] };
}

/** Loads a .gltf or .glb. A bad file throws an error that says where and why, and leaves `options.world` as it was. */
export async function loadGltf(bytes: Bytes, options: GltfOptions = {}): Promise<LoadedGltf> {
  const { read, world } = checkOptions(options, 'options') as GltfOptions;
  if (world && !(world instanceof World)) wrongType('options.world', 'a World of kuula/3d', world);
  const asset = await Asset.open(new Files(bytes, read));
  const { extensionsUsed, animations } = asset.json;
  for (const name of extensionsUsed.filter((used) => used !== PHYSICS && /physics|colli(der|sion)|rigid/i.test(used)))
    asset.warnings.add(`The physics of ${name} is not read. Export it with ${PHYSICS}.`);
  if (animations.length > 0) asset.warnings.add('Animations are not played: each body starts where its node rests.');
  const nodes = placeNodes(asset.json);
  const definitions = await new Bodies(asset, nodes).define();
  // A world of its own shows any fault first.
  const own = new World(world?.options ?? { combine: { friction: 'average', restitution: 'average' } });
  const loaded = populate(own, asset, nodes, definitions);
  return world ? populate(world, asset, nodes, definitions) : loaded;
}

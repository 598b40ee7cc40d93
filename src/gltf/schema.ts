/** What is read of glTF 2.0, KHR_implicit_shapes and KHR_physics_rigid_bodies, with their defaults. */
import * as v from 'valibot';
import { index, listOf, number } from '../formats/parse.ts';

export const PHYSICS = 'KHR_physics_rigid_bodies';

const { object, optional } = v;
const size = v.pipe(number, v.minValue(0));
const numbers = (count: number): v.GenericSchema<number[]> => v.pipe(v.array(number), v.length(count));
const [triple, quaternion] = [numbers(3), numbers(4)];
const axis = v.picklist([0, 1, 2]);
const axes = optional(v.pipe(v.array(axis), v.minLength(1), v.maxLength(3)));
const accessorsByName = v.record(v.string(), index);
const systems = optional(v.array(v.string()));
const rule = optional(v.picklist(['average', 'minimum', 'maximum', 'multiply']));

const ends = optional(
  object({ height: optional(size, 0.5), radiusBottom: optional(size, 0.25), radiusTop: optional(size, 0.25) }),
  {},
);
const shape = object({
  type: v.picklist(['sphere', 'box', 'capsule', 'cylinder', 'plane']),
  sphere: optional(object({ radius: optional(size, 0.5) }), {}),
  box: optional(object({ size: optional(triple, [1, 1, 1]) }), {}),
  capsule: ends,
  cylinder: ends,
  plane: optional(object({ sizeX: optional(size), sizeZ: optional(size), doubleSided: optional(v.boolean()) }), {}),
});

const geometry = object({
  shape: optional(index),
  node: optional(index),
  mesh: optional(index),
  convexHull: optional(v.boolean()),
});

const motion = object({
  isKinematic: optional(v.boolean()),
  mass: optional(size),
  inertiaOrientation: optional(quaternion, [0, 0, 0, 1]),
  inertiaDiagonal: optional(triple),
  centerOfMass: optional(triple),
  linearVelocity: optional(triple, [0, 0, 0]),
  angularVelocity: optional(triple, [0, 0, 0]),
  gravityFactor: optional(number),
});

const physics = object({
  motion: optional(motion),
  collider: optional(object({ geometry, physicsMaterial: optional(index), collisionFilter: optional(index) })),
  trigger: optional(object({ geometry: optional(geometry), nodes: listOf(index), collisionFilter: optional(index) })),
  joint: optional(object({ connectedNode: index, joint: index, enableCollision: optional(v.boolean(), false) })),
});

const node = object({
  name: optional(v.string()),
  children: listOf(index),
  matrix: optional(numbers(16)),
  translation: optional(triple, [0, 0, 0]),
  rotation: optional(quaternion, [0, 0, 0, 1]),
  scale: optional(triple, [1, 1, 1]),
  mesh: optional(index),
  skin: optional(index),
  weights: optional(v.array(number)),
  extras: optional(v.unknown()),
  extensions: optional(
    object({
      [PHYSICS]: optional(physics),
      EXT_mesh_gpu_instancing: optional(object({ attributes: accessorsByName })),
    }),
    {},
  ),
});

const material = object({
  staticFriction: optional(size, 0.6),
  dynamicFriction: optional(size, 0.6),
  restitution: optional(size, 0),
  frictionCombine: rule,
  restitutionCombine: rule,
});

const filter = object({ collisionSystems: systems, collideWithSystems: systems, notCollideWithSystems: systems });

const joint = object({
  limits: listOf(
    object({
      linearAxes: axes,
      angularAxes: axes,
      min: optional(number),
      max: optional(number),
      stiffness: optional(size),
      damping: optional(size, 0),
    }),
  ),
  drives: listOf(
    object({
      type: v.picklist(['linear', 'angular']),
      mode: v.picklist(['force', 'acceleration']),
      axis,
      maxForce: optional(size),
      positionTarget: optional(number, 0),
      velocityTarget: optional(number, 0),
      stiffness: optional(size, 0),
      damping: optional(size, 0),
    }),
  ),
});

const offset = optional(index, 0);
const componentType = v.picklist([5120, 5121, 5122, 5123, 5125, 5126]);
const accessor = object({
  bufferView: optional(index),
  byteOffset: offset,
  componentType,
  normalized: optional(v.boolean()),
  count: index,
  type: v.picklist(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
  sparse: optional(
    object({
      count: index,
      indices: object({ bufferView: index, byteOffset: offset, componentType }),
      values: object({ bufferView: index, byteOffset: offset }),
    }),
  ),
});

const range = { buffer: index, byteOffset: offset, byteLength: index };
const meshopt = optional(
  object({ ...range, byteStride: index, count: index, mode: v.string(), filter: optional(v.string()) }),
);
const bufferView = object({
  ...range,
  byteStride: optional(v.pipe(index, v.minValue(1))),
  extensions: optional(object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }), {}),
});

const primitive = object({
  attributes: accessorsByName,
  indices: optional(index),
  mode: optional(v.picklist([0, 1, 2, 3, 4, 5, 6]), 4),
  targets: listOf(accessorsByName),
});

export const gltf = object({
  asset: object({ version: v.pipe(v.string(), v.startsWith('2.')) }),
  extensionsUsed: listOf(v.string()),
  extensionsRequired: listOf(v.string()),
  scene: optional(index),
  scenes: listOf(object({ nodes: listOf(index) })),
  nodes: v.optional(v.pipe(v.array(node), v.maxLength(200_000)), []),
  meshes: listOf(object({ primitives: v.array(primitive), weights: listOf(number) })),
  skins: listOf(object({ joints: v.array(index), inverseBindMatrices: optional(index) })),
  animations: listOf(v.unknown()),
  accessors: listOf(accessor),
  bufferViews: listOf(bufferView),
  buffers: listOf(object({ uri: optional(v.string()) })),
  extensions: optional(
    object({
      KHR_implicit_shapes: optional(object({ shapes: listOf(shape) }), {}),
      [PHYSICS]: optional(
        object({ physicsMaterials: listOf(material), collisionFilters: listOf(filter), physicsJoints: listOf(joint) }),
        {},
      ),
    }),
    {},
  ),
});

export type Gltf = v.InferOutput<typeof gltf>;
export type GltfNode = v.InferOutput<typeof node>;
export type Primitive = v.InferOutput<typeof primitive>;
export type ImplicitShape = v.InferOutput<typeof shape>;
export type Geometry = v.InferOutput<typeof geometry>;
export type Motion = v.InferOutput<typeof motion>;
export type Filter = v.InferOutput<typeof filter>;
export type JointDescription = v.InferOutput<typeof joint>;

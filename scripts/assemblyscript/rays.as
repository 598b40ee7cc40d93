// Rays against meshes and chains.
import { set } from './math/vec';
import { LINKS, Walk } from './math/wide-node';
import { Ray } from './shapes/ray';

@inline function crossingsOf(nodes: Int32Column, node: i32, walk: Walk, side: i32, axis: i32): v128 {
  const sides = f32x4.convert_i32x4_s(v128.load(at(nodes, node + walk.sides[side], 4)));
  const origin = v128.load32_splat(at(walk.slabs, side, 4));
  return f32x4.mul(f32x4.sub(sides, origin), v128.load32_splat(at(walk.slabs, 6 + axis, 4)));
}

// That of `src/math/wide-node.ts`, for four children at a time.
@global @inline function enterChildren(nodes: Int32Column, node: i32, walk: Walk, count: i32): i32 {
  let enter = f32x4.pmax(f32x4.splat(0), crossingsOf(nodes, node, walk, 0, 0));
  enter = f32x4.pmax(enter, f32x4.pmax(crossingsOf(nodes, node, walk, 1, 1), crossingsOf(nodes, node, walk, 2, 2)));
  let leave = f32x4.pmin(v128.load32_splat(at(walk.slabs, 9, 4)), crossingsOf(nodes, node, walk, 3, 0));
  leave = f32x4.pmin(leave, f32x4.pmin(crossingsOf(nodes, node, walk, 4, 1), crossingsOf(nodes, node, walk, 5, 2)));
  const hits = i32x4.bitmask(f32x4.le(enter, leave));
  const links = walk.links, entries = walk.entries;
  v128.store(at(entries, count, 4), enter);
  let end = count;
  for (let bits = hits; bits != 0; bits &= bits - 1, end++) {
    links[end] = nodes[node + LINKS + ctz(bits)];
    entries[end] = entries[count + ctz(bits)];
  }
  return end;
}

const ray = new Ray();

// Returns the facet that is hit, and writes its normal and distance. `src/solvers/fast/memory/facet-caster.ts` is the other side.
export function castAtFacets(shape: i32, x: f64, y: f64, z: f64, dx: f64, dy: f64, dz: f64, distance: f64, hit: usize): i32 {
  set(ray.origin, x, y, z);
  set(ray.direction, dx, dy, dz);
  ray.distance = distance;
  const child = (state.shapes.geometry[shape] as Facets).findHit(ray);
  store<f64>(hit, ray.normal.x);
  store<f64>(hit, ray.normal.y, 8);
  store<f64>(hit, ray.normal.z, 16);
  store<f64>(hit, ray.distance, 24);
  return child;
}

/** What must hold of a world between any two calls, beyond what the engine's own audit of a snapshot checks. */
import assert from 'node:assert/strict';
import { coreOf } from '../../src/api/world/world.ts';
import { isExempt, shapesMeet } from '../../src/collision/broad-phase/filter.ts';
import { findPair } from '../../src/collision/broad-phase/pair-table.ts';
import { BOX, boxesOverlap } from '../../src/math/box-tree.ts';
import { PLANE } from '../../src/shapes/geometry.ts';
import { audit } from '../../src/snapshot/audit.ts';
import { DYNAMIC, updateInverseInertia } from '../../src/state/bodies.ts';
import { DISABLED, FIXED } from '../../src/state/shapes.ts';
import { NONE } from '../../src/state/table.ts';

const rows = (table) => [...Array(table.count).keys()];
const boxAt = (boxes, index) => [...boxes.subarray(BOX * index, BOX * (index + 1))];

/** The shapes below a node, each of whose boxes is inside its parent's. */
function leavesBelow({ shapes }, tree, node) {
  if (node === NONE) return [];
  if (tree.left(node) === NONE) {
    assert.equal(shapes.leaf[tree.right(node)], node);
    assert.deepEqual(boxAt(tree.boxes, node), boxAt(shapes.bounds, tree.right(node)));
    return [tree.right(node)];
  }
  return [tree.left(node), tree.right(node)].flatMap((child) => {
    const [outer, inner] = [boxAt(tree.boxes, node), boxAt(tree.boxes, child)];
    assert(
      inner.every((side, k) => (k < 3 ? outer[k] <= side : outer[k] >= side)),
      `${inner} is not inside ${outer}`,
    );
    return leavesBelow({ shapes }, tree, child);
  });
}

function checkBroadPhase(state) {
  const { shapes, pairs, movedShapes } = state;
  const placed = rows(shapes).filter(
    (shape) => shapes.geometry[shape] && !(shapes.flags[shape] & DISABLED) && !state.overflowed.has(shapes.body[shape]),
  );
  for (const [tree, fixed] of [
    [state.staticTree, FIXED],
    [state.movingTree, 0],
  ]) {
    tree.refresh();
    assert.deepEqual(
      leavesBelow(state, tree, tree.root)
        .filter((shape) => placed.includes(shape))
        .sort((a, b) => a - b),
      placed.filter((shape) => shapes.kind[shape] !== PLANE && (shapes.flags[shape] & FIXED) === fixed),
    );
  }
  for (const pair of rows(pairs)) {
    const [a, b] = pairs.shape.subarray(2 * pair);
    if (a !== NONE)
      assert(findPair(state, a, b, pairs.child[pair]) === pair && shapesMeet(state, a, b), 'a stray pair');
  }
  const moved = movedShapes.items.subarray(0, movedShapes.count);
  const settled = placed.filter((shape) => shapes.kind[shape] < PLANE && !moved.includes(shape));
  for (const a of settled) {
    for (const b of settled) {
      if (a >= b || !boxesOverlap(shapes.bounds, BOX * a, shapes.bounds, BOX * b) || !shapesMeet(state, a, b)) continue;
      assert(findPair(state, a, b, NONE) !== NONE || findPair(state, b, a, NONE) !== NONE, 'a missing pair');
    }
  }
}

function checkExemptions(world, state) {
  const rowOf = ({ id }) => state.bodies.id.indexOf(id);
  for (const { type, a, b, collide } of world.joints)
    assert(!a || collide || type === 'gear' || isExempt(state, rowOf(a), rowOf(b)), 'a joint that does not exempt');
}

/** Snapshots leave it out, so it must follow from what they hold. */
function checkInverseInertia({ bodies }) {
  const fresh = { ...bodies, inverseInertia: bodies.inverseInertia.slice() };
  for (const body of rows(bodies)) if (bodies.type[body] === DYNAMIC) updateInverseInertia(fresh, body);
  assert.deepEqual(bodies.inverseInertia, fresh.inverseInertia, 'a stale inverse inertia');
}

export function checkInvariants(world) {
  const { state, joints } = coreOf(world);
  const { links } = coreOf(world).bodies;
  audit(state);
  checkBroadPhase(state);
  checkInverseInertia(state);
  checkExemptions(world, state);
  for (const [table, byId] of [
    [state.bodies, links],
    [state.joints, joints.links],
  ]) {
    assert.equal(rows(table).filter((row) => table.id[row] > 0).length, byId.size);
    for (const [id, link] of byId) assert(table.id[link.row] === id && !link.removed);
  }
  assert.equal(world.contacts().length, world.stats.contacts, 'stats.contacts');
}

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { coreOf } from '../../src/api/world/world.ts';
import { plainRunner } from '../../src/collision/broad-phase/runner.ts';
import { visitMovedLeaves } from '../../src/collision/broad-phase/tree-pairs.ts';
import { BoxTree } from '../../src/math/box-tree.ts';
import { IntList } from '../../src/math/int-list.ts';
import { DIMENSIONS, kit, seeded } from '../support/fixture.ts';

const overlap = (a, b) => [0, 1, 2].every((k) => a[k] <= b[k + 3] && b[k] <= a[k + 3]);
const listed = (list) => Array.from(list.items.subarray(0, list.count));
const key = (a, b) => `${Math.min(a, b)} ${Math.max(a, b)}`;

const coordinate = fc.integer({ min: -12, max: 12 });
const side = fc.integer({ min: 0, max: 9 });
const box = fc
  .tuple(coordinate, coordinate, coordinate, side, side, side)
  .map(([x, y, z, width, height, depth]) => Float64Array.of(x, y, z, x + width, y + height, z + depth));
const change = fc.record({
  action: fc.constantFrom('add', 'add', 'move', 'move', 'remove', 'search'),
  pick: fc.nat(),
  box,
});

test('after any changes, a tree finds the boxes and the moved pairs that brute force finds', () => {
  const property = fc.property(fc.array(change, { minLength: 50, maxLength: 400, size: 'max' }), (changes) => {
    const tree = new BoxTree(true);
    const items = [];
    changes.forEach(({ action, pick, box }, id) => {
      const item = items[pick % items.length];
      if (action === 'add' || !item) items.push({ id, box, moved: true, leaf: tree.add(id, box, 0) });
      else if (action === 'move') tree.move(Object.assign(item, { box, moved: true }).leaf, box, 0);
      else if (action === 'remove') tree.remove(items.splice(items.indexOf(item), 1)[0].leaf);
      else {
        const found = new IntList();
        tree.query(box, 0, found);
        expect(listed(found).sort()).toEqual(
          items
            .filter((other) => overlap(other.box, box))
            .map((other) => other.id)
            .sort(),
        );
        const state = {
          movingTree: tree,
          movedShapes: found,
          space: { dimensions: 3 },
          shapes: { kind: new Uint8Array(changes.length) },
        };
        const search = (onlyNew) => {
          const keys = [];
          visitMovedLeaves(state, tree, plainRunner, onlyNew, (_, { work: { descents } }, list) => {
            for (let i = list + 1; i < list + descents[list]; i += 2) keys.push(key(descents[i], descents[i + 1]));
          });
          return keys.sort();
        };
        const moved = items.flatMap((a) =>
          items.filter((b) => a.id < b.id && (a.moved || b.moved) && overlap(a.box, b.box)).map((b) => [a, b]),
        );
        const fresh = moved.filter(([a, b]) => !(a.settled && b.settled && overlap(a.settled, b.settled)));
        const keysOf = (list) => list.map(([a, b]) => key(a.id, b.id)).sort();
        expect(search(false)).toEqual(keysOf(moved));
        expect(search(true)).toEqual(keysOf(fresh));
        tree.settle();
        for (const each of items) Object.assign(each, { moved: false, settled: each.box });
      }
    });
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('boxes added one at a time along a line leave the tree shallow', () => {
  const tree = new BoxTree();
  for (let i = 0; i < 5000; i++) {
    tree.add(i, Float64Array.of(i, 0, 0, i + 1, 1, 1), 0);
    tree.refresh();
  }
  const depth = (node) => (tree.left(node) < 0 ? 0 : 1 + Math.max(depth(tree.left(node)), depth(tree.right(node))));
  expect(depth(tree.root)).toBeLessThan(4 * Math.log2(5000));
});

describe.each(DIMENSIONS)('the broad phase in %iD', (dimensions) => {
  const { v, ball, box: boxShape, turned, grounded } = kit(dimensions);
  const corners = ({ bounds: { min, max } }) => [min.x, min.y, min.z ?? 0, max.x, max.y, max.z ?? 0];

  test('has a pair, once, for all bodies whose bounds overlap, while they move, come and go', () => {
    const property = fc.property(fc.integer(), (seed) => {
      const random = seeded(seed);
      const anywhere = (scale) => v(scale * (random() - 0.5), scale * random(), scale * (random() - 0.5));
      const world = grounded();
      const add = () => {
        const type = ['static', 'kinematic', 'dynamic', 'dynamic', 'dynamic'][Math.floor(5 * random())];
        const shape = random() < 0.5 ? ball(0.1 + random()) : boxShape(0.1 + 3 * random(), 0.1 + random());
        world.add({
          type,
          shape,
          position: anywhere(8),
          ...turned(6 * random()),
          ...(type !== 'static' && { velocity: anywhere(10) }),
        });
      };
      for (let i = 0; i < 30; i++) add();
      for (let step = 0; step < 25; step++) {
        add();
        world.remove(world.bodies[1 + Math.floor(random() * 30)]);
        world.bodies[1 + Math.floor(random() * 30)].position = anywhere(8);
        world.step();
        const boxes = world.bodies.map(corners);

        const { pairs, bodies } = coreOf(world).state;
        const rows = Array.from({ length: pairs.count }, (_, pair) => pair).filter(
          (pair) => pairs.shape[2 * pair] >= 0,
        );
        const known = new Set(
          rows.map((pair) => key(bodies.id[pairs.body[2 * pair]], bodies.id[pairs.body[2 * pair + 1]])),
        );
        expect(known.size).toBe(rows.length);
        const missing = world.bodies.flatMap((a, i) =>
          world.bodies.filter(
            (b, j) => i !== j && a.type === 'dynamic' && overlap(boxes[i], boxes[j]) && !known.has(key(a.id, b.id)),
          ),
        );
        expect(missing.map((body) => body.id)).toEqual([]);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 8 });
  });
});

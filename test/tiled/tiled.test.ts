import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { World } from '../../src/2d.ts';
import { loadTiled } from '../../src/tiled/index.ts';
import { bytesOf, expectLoadedOrRefused, spoiled } from '../formats/spoil.ts';
import { G, kit, run, seeded } from '../support/fixture.ts';
import { expectNear, expectWithin } from '../support/near.ts';
import { SEEDS } from '../support/seeds.ts';

const { v, ball } = kit(2);
const [H, V, D] = [2 ** 31, 2 ** 30, 2 ** 29];

/** Tile 1 is plain, tile 2 has a strip along the left half of its top, and tile 3 is ice. */
const TILESET = `<tileset name="t" tilewidth="16" tileheight="16">
  <tile id="1"><objectgroup><object id="1" x="0" y="0" width="8" height="4"/></objectgroup></tile>
  <tile id="2"><properties><property name="friction" type="float" value="0"/></properties></tile>
</tileset>`;
const tmx = (layers, tileset = '<tileset firstgid="1" source="art/t.tsx"/>', attributes = '') =>
  `<?xml version="1.0"?>\n<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16" ${attributes}>${tileset}${layers}</map>`;
const layer = (data, name = 'Walls') => `<layer name="${name}" width="2" height="2">${data}</layer>`;
const csv = (...gids) => `<data encoding="csv">\r\n${gids}\r\n</data>`;
const objects = (text) => `<objectgroup name="Things">${text}</objectgroup>`;
const FILES = {
  'art/t.tsx': TILESET,
  'art/box.tx':
    '<template><tileset firstgid="5" source="t.tsx"/><object gid="6" width="32" height="32"><properties><property name="restitution" value="0.5"/></properties></object></template>',
  'loop.tx': '<template><object template="loop.tx"/></template>',
};
const read = (path) => (path in FILES ? bytesOf(FILES[path]) : Promise.reject(new Error('no such file')));
const load = (map, options) => loadTiled(bytesOf(map), { read, ...options });
const solidAt = (world, ...points) => points.map(([x, y]) => +(world.bodiesAt(v(x, y)).length > 0));
const MIDDLES = [
  [8, 8],
  [24, 8],
  [8, 24],
  [24, 24],
];

const raw = Buffer.from(Uint32Array.from([0, 1, 1 + H, 1]).buffer);
/** One frame with one raw block, as RFC 8878 gives it. */
const zstd = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, (16 << 3) | 1, 0, 0]), raw]);
const base64 = (bytes, compression = '') =>
  `<data encoding="base64" compression="${compression}">\n ${bytes.toString('base64')}\n</data>`;
const JSON_MAP = {
  orientation: 'orthogonal',
  width: 2,
  height: 2,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [
    { firstgid: 1, source: 'art/t.tsx' },
    {
      firstgid: 9,
      tilewidth: 8,
      tileheight: 8,
      tiles: [{ id: 0, objectgroup: { objects: [{ x: 0, y: 0, width: 3, height: 4, ellipse: true }] } }],
    },
  ],
  layers: [
    {
      type: 'tilelayer',
      name: 'a',
      width: 2,
      height: 2,
      data: [0, 1, 1, 1],
      properties: [{ name: 'solid', value: true }],
    },
    {
      type: 'group',
      name: 'b',
      offsetx: 100,
      layers: [
        {
          type: 'objectgroup',
          name: 'c',
          objects: [
            { id: 1, x: 0, y: 0, gid: 9 },
            { id: 2, x: 9, y: 9, polygon: [v(), v(5), v(0, 5)] },
            { id: 3, x: 50, y: 0, template: 'art/box.tx' },
          ],
        },
      ],
    },
  ],
};

test.each([
  ['CSV', tmx(layer(csv(0, 1, 1, 1)))],
  ['elements', tmx(layer('<data><tile/><tile gid="1"/><tile gid="1"/><tile gid="1"/></data>'))],
  ['base 64', tmx(layer(base64(raw)))],
  ['zlib', tmx(layer(base64(deflateSync(raw), 'zlib')))],
  ['gzip', tmx(layer(base64(gzipSync(raw), 'gzip')))],
  ['zstd', tmx(layer(base64(zstd, 'zstd')))],
  ['JSON', JSON_MAP],
])('solid tiles in %s are one grid, on which a ball lands', async (_, map) => {
  const { world, bodies } = await load(map);
  expect(bodies[0].shape).toMatchObject({ type: 'grid', columns: 2, rows: 2, cells: [0, 1, 1, 1] });
  expect(solidAt(world, ...MIDDLES)).toEqual([0, 1, 1, 1]);
  expect(world.gravity).toEqual(v(0, 16 * G));
  const marble = world.add({ shape: ball(4), position: v(8, -20) });
  run(world, 1);
  expectNear(marble.position.y, 12, 0.1);
});

test('chunks of an infinite map lie where they say, in their groups’ offsets', async () => {
  const chunks =
    '<data encoding="csv"><chunk x="-2" y="-2" width="2" height="1">1,0</chunk><chunk x="4" y="0" width="2" height="1">0,3</chunk></data>';
  const { world, bodies } = await load(
    tmx(`<group name="Solid" offsetx="100">${layer(chunks, 'x')}</group>`, undefined, 'infinite="1"'),
  );
  expect(solidAt(world, [76, -24], [92, -24], [172, 8], [188, 8])).toEqual([1, 0, 0, 1]);
  expect(bodies[0].shapes.map(({ friction }) => friction)).toEqual([undefined, 0]);
});

test.each([
  [0, [6, 2]],
  [H, [10, 2]],
  [V, [6, 14]],
  [H + V, [10, 14]],
  [D, [2, 6]],
  [D + H, [14, 6]],
  [D + V, [2, 10]],
  [D + H + V, [14, 10]],
])('a tile’s own shape follows the flags %i', async (flags, inside) => {
  const { world } = await load(tmx(layer(csv(2 + flags, 1, 0, 0), 'Picture')));
  const points = [
    [6, 2],
    [10, 2],
    [6, 14],
    [10, 14],
    [2, 6],
    [14, 6],
    [2, 10],
    [14, 10],
    [24, 8],
  ];
  expect(solidAt(world, ...points)).toEqual(points.map((point) => +(`${point}` === `${inside}`)));
});

test('a map that marks nothing is solid throughout, and says so; one mark ends that', async () => {
  const bare = await load(tmx(`${layer(csv(1, 0, 0, 0), 'Tile Layer 1')}<objectgroup name="Obstacles"/>`));
  expect([solidAt(bare.world, [8, 8]), bare.warnings]).toEqual([[1], [expect.stringContaining('all are')]]);
  const marked = await load(
    tmx(
      layer(csv(1, 0, 0, 0), 'Wallpaper') + layer(csv(0, 1, 0, 0), 'Collisions') + layer(csv(0, 0, 2, 0), 'Non-solid'),
    ),
  );
  expect([marked.bodies.map(({ name }) => name), marked.warnings]).toEqual([['Collisions'], []]);
});

test.each([
  ['<object x="10" y="20" width="30" height="4" rotation="90"/>', 120, [8, 49], [12, 22]],
  ['<object x="10" y="20" width="8" height="8"><ellipse/></object>', 16 * Math.PI, [14, 27], [10.5, 20.5]],
  ['<object x="0" y="0" width="20" height="8"><ellipse/></object>', 40 * Math.PI, [19, 4], [1, 1]],
  ['<object x="0" y="0" width="20" height="8"><capsule/></object>', 96 + 16 * Math.PI, [4, 0.5], [0.5, 0.5]],
  ['<object x="5" y="5" rotation="180"><polygon points="0,0 10,0 0,10"/></object>', 50, [3, 3], [7, 7]],
  ['<object x="0" y="0"><polygon points="0,0 10,10 10,0 0,10"/></object>', 50, [1, 5], [5, 1]],
  ['<object x="0" y="32" template="art/box.tx"/>', 128, [15, 7], [17, 7]],
  [`<object x="0" y="0" gid="${2 + H}" width="16" height="16" rotation="90"/>`, 32, [14, 12], [14, 4]],
])('%s has its area and its place', async (object, area, inside, outside) => {
  const { world, bodies } = await load(tmx(objects(object)));
  bodies[0].type = 'dynamic';
  expectWithin(bodies[0].volume, area, 0.01);
  expect(solidAt(world, inside, outside)).toEqual([1, 0]);
});

test('properties set a body’s fields, and a point keeps its place', async () => {
  const properties = Object.entries({
    type: 'dynamic',
    mass: 3,
    velocity: '5, -2',
    category: 'weapon',
    colour: 'red &amp; blue',
  }).map(([name, value]) => `<property name="${name}" value="${value}"/>`);
  const things = `<object id="7" name="crate" x="0" y="0" template="art/box.tx"><properties>${properties.join('')}</properties></object>
    <object name="start" type="spawn" x="3" y="4"><point/></object><object x="0" y="50"><polyline points="0,0 9,0 9,9"/></object>`;
  const { bodies, warnings } = await load(tmx(objects(things)));
  expect(bodies[0]).toMatchObject({ name: 'crate', type: 'dynamic', mass: 3, restitution: 0.5, velocity: v(5, -2) });
  expect(bodies[0].userData).toMatchObject({ id: 7, layer: 'Things', properties: { colour: 'red & blue' } });
  expect(bodies[1]).toMatchObject({ position: v(3, 4), shapes: [], userData: { class: 'spawn' } });
  expect(bodies[2].shape.type).toBe('chain');
  expect(warnings).toEqual([expect.stringContaining('category = "weapon"')]);
});

test('a layer that is one-way is jumped through from below, and stood on', async () => {
  const { world } = await load(
    tmx(
      layer(
        `<properties><property name="oneWay" type="bool" value="true"/></properties>${csv(1, 1, 0, 0)}`,
        'Platforms',
      ),
    ),
  );
  const marble = world.add({ shape: ball(4), position: v(16, 30), velocity: v(0, -130) });
  run(world, 2);
  expectNear(marble.position.y, -4, 0.1);
});

test.each([
  [tmx('').replace('orthogonal', 'isometric'), /orientation is "isometric"/],
  [tmx('', '<tileset firstgid="1" source="../gone.tsx"/>'), /Cannot read "..\/gone.tsx": no such file/],
  [tmx(objects('<object id="4" template="loop.tx"/>')), /Layer "Things", object 4: loop.tx: loop.tx names itself/],
  [tmx(layer(csv(1, 1, 1))), /Layer "Walls": Its data is damaged: there are 3 tiles, but its size gives 4/],
  [tmx(layer(csv(1, '', 1, 1))), /"" is not the id of a tile/],
  [tmx(layer(base64(gzipSync(Buffer.alloc(1e7)), 'gzip'))), /more than the 4 tiles/],
  [tmx(layer(base64(gzipSync(raw).fill(0, 21, 23), 'gzip'))), /damaged/],
  [tmx(layer(csv(1)).replace('width="2"', 'width="99999999"')), /limit of 16,777,216 tiles/],
  [tmx(objects('<object x="left"/>')), /Layer "Things": objects\[0\].x must be number/],
  [
    tmx(
      layer(csv(1, 1, 1, 1)) +
        objects(
          '<object id="2" width="1" height="1"><properties><property name="friction" value="-1"/></properties></object>',
        ),
    ),
    /object 2: body.friction/,
  ],
  [tmx('<layer>'), /^Line 2: /],
  [TILESET, /must be a <map>/],
])('bad map %# is refused, and the world is as it was', async (map, message) => {
  const world = new World();
  const hash = world.hash();
  await expect(load(map, { world })).rejects.toThrow(message);
  expect(world.hash()).toBe(hash);
});

test('damaged maps are loaded or refused', async () => {
  const random = seeded(4);
  const xml = tmx(
    layer(base64(zstd, 'zstd')) +
      layer(csv(2, 3, 0, 1)) +
      objects('<object x="1" y="2"><polygon points="0,0 9,0 0,9"/></object>'),
    TILESET.replace('name', 'firstgid="1" name'),
  );
  for (const _ of SEEDS(300)) {
    const at = Math.floor(random() * xml.length);
    for (const map of [spoiled(JSON_MAP, random), xml.slice(0, at) + '9-"<, A'[at % 7] + xml.slice(at + (at % 3))]) {
      const world = new World();
      await expectLoadedOrRefused(world, () => load(map, { world }));
    }
  }
});

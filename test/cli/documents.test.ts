import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { G } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';
import { expectFailure, folder, kuula } from './command.ts';

const TILESET = '<tileset tilewidth="10" tileheight="10"/>';
const map = (
  source,
) => `<map width="1" height="1" tilewidth="10" tileheight="10"><tileset firstgid="1" source="${source}"/>
  <objectgroup><properties><property name="type" value="dynamic"/></properties><object name="crate" x="-1" y="-1" width="2" height="2"/></objectgroup></map>`;
const GLTF = {
  asset: { version: '2.0' },
  animations: [{}],
  nodes: [{ name: 'crate', extensions: { KHR_physics_rigid_bodies: { motion: {} } } }],
};

test.each([
  ['level.TMX', 5 * G],
  ['level.gltf', -G / 2],
])('%s runs, and converts to a scene that does the same', (name, fall) => {
  const path = folder({ 'level.TMX': map('t.tsx'), 't.tsx': TILESET, 'level.gltf': JSON.stringify(GLTF) });
  const { stdout, stderr } = kuula(['run', path(name), '--seconds', '1', '--solver', 'exact']);
  expectNear(Number(stdout.trim().split('\n').at(-1).split(',')[3]), fall, 1e-9);
  expect(stderr.includes('Animations are not played')).toBe(name.endsWith('gltf'));
  expect(kuula(['convert', path(name), '--out', path('scene.json')]).status).toBe(0);
  expect(kuula(['run', path('scene.json'), '--seconds', '1', '--solver', 'exact']).stdout).toBe(stdout);
});

test('a missing file and a URL are named, and no input is overwritten', () => {
  const path = folder({
    'a.tmx': map('gone.tsx'),
    'b.tmx': map('http://kuula.invalid/t.tsx'),
    'c.tmx': map('t.tsx'),
    't.tsx': TILESET,
  });
  expectFailure(kuula(['convert', path('a.tmx')]), 'Cannot read "gone.tsx": no such file');
  expectFailure(kuula(['convert', path('b.tmx')]), 'it is a URL');
  for (const out of ['c.tmx', 't.tsx']) {
    expectFailure(kuula(['convert', path('c.tmx'), '--out', path(out)]), 'would overwrite');
    expectFailure(kuula(['run', path('c.tmx'), '--seconds', '1', '--out', path(out)]), 'would overwrite');
  }
  expect(readFileSync(path('t.tsx'), 'utf8')).toBe(TILESET);
});

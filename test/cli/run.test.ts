import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { textCell } from '../../src/cli/csv.ts';
import { G } from '../support/fixture.ts';
import { expectNear } from '../support/near.ts';
import { expectFailure, folder, kuula } from './command.ts';

const BOUNCE = 'examples/bounce-2d.json';
const circle = { type: 'circle', radius: 1 };

const lines = ({ stdout }) => stdout.trimEnd().split('\n');
const column = (result, index) =>
  lines(result)
    .slice(1)
    .map((line) => line.split(',')[index]);
const runScene = (scene, ...flags) => kuula(['run', '-', ...flags], { input: JSON.stringify(scene) });

test('a falling ball has a row for each step, and the floor has none', () => {
  const result = kuula(['run', BOUNCE, '--seconds', '0.4']);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  const [header, ...rows] = lines(result);
  expect(header).toBe('time,body,x,y,angle,vx,vy,w');
  expect(rows).toHaveLength(24);
  const [time, body, , y, , , vy] = rows[23].split(',');
  expect([time, body]).toEqual(['0.4', '"ball"']);
  expectNear(Number(y), 1.1 - (G * 0.4 ** 2) / 2, 1e-4);
  expectNear(Number(vy), -G * 0.4, 1e-4);
});

test('each 3D column holds what its header says', () => {
  const body = {
    type: 'kinematic',
    shape: { type: 'sphere', radius: 1 },
    position: { x: 1, y: 2, z: 3 },
    rotation: { x: 0.1, y: 0.3, z: 0.54, w: 0.78 },
    velocity: { x: 4, y: 5, z: 6 },
    angularVelocity: { x: 7, y: 8, z: 9 },
  };
  expect(lines(runScene({ dimensions: 3, bodies: [body] }, '--seconds', '1', '--initial')).slice(0, 2)).toEqual([
    'time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz',
    '0,0,1,2,3,0.1,0.3,0.54,0.78,4,5,6,7,8,9',
  ]);
});

test('the last step is shortened to end on time', () => {
  const result = kuula(['run', BOUNCE, '--seconds', '0.35', '--dt', '1/10']);
  expect(column(result, 0)).toEqual(['0.1', '0.2', '0.3', '0.35']);
  expectNear(Number(column(result, 6)[3]), -G * 0.35, 1e-4);
});

test.each([
  // After n of Euler's steps a body has fallen g·dt²·n(n − 1)/2. The others follow a parabola exactly.
  ['euler', G * 0.01 * 6],
  ['midpoint', G * 0.08],
  ['RK4', G * 0.08],
])('--solver exact --integrator %s falls as that method does', (integrator, fall) => {
  const flags = ['--seconds', '0.4', '--dt', '0.1', '--solver', 'exact', '--integrator', integrator];
  expectNear(Number(column(kuula(['run', BOUNCE, ...flags]), 3)[3]), 1.1 - fall, 1e-12);
});

test('--every thins the rows and keeps the last', () => {
  expect(column(kuula(['run', BOUNCE, '--seconds', '1', '--dt', '0.1', '--every', '4']), 0)).toEqual([
    '0.4',
    '0.8',
    '1',
  ]);
});

test('--out gets what standard output would, also from a UTF-16 scene', () => {
  const at = folder({ 'wide.json': Buffer.from(`\uFEFF${readFileSync(BOUNCE)}`, 'utf16le') });
  expect(kuula(['run', at('wide.json'), '--seconds', '30', '--out', at('out.csv')])).toMatchObject({
    status: 0,
    stdout: '',
  });
  expect(readFileSync(at('out.csv'), 'utf8')).toBe(kuula(['run', BOUNCE, '--seconds', '30']).stdout);
});

test('a body is called by its name as text, or else by its index in the file', () => {
  const bodies = [{ type: 'static', shape: circle }, { shape: circle }, { shape: circle, name: '=1+1' }];
  expect(column(runScene({ dimensions: 2, bodies }, '--seconds', '1/60'), 1)).toEqual(['1', `"'=1+1"`]);
});

test.each([
  [
    ['2', 'b', null],
    ['"2 #0"', '"b"', '2'],
  ],
  [
    [null, '0.0'],
    ['0', '"0.0 #1"'],
  ],
  [
    ['1', '2'],
    ['"1"', '"2"'],
  ],
  [
    ['a', 'a', 'a #1'],
    ['"a #0"', '"a #1 #1"', '"a #1"'],
  ],
  [
    ['=a', "'=a"],
    [`"'=a #0"`, `"'=a #1"`],
  ],
])('bodies named %j can be told apart', (names, cells) => {
  const bodies = names.map((name) => ({ name, shape: circle }));
  expect(column(runScene({ dimensions: 2, bodies }, '--seconds', '1/60'), 1)).toEqual(cells);
});

test.each([
  ['a, "b"\nc', '"a, ""b""\nc"'],
  ['a-b', '"a-b"'],
  ...['=A1', '+1', '-1', '@SUM(A1)', '\t=1', '\r=1', ' =1'].map((name) => [name, `"'${name}"`]),
])('the name %j stays text', (name, cell) => {
  expect(textCell(name)).toBe(cell);
});

test('a body that overflows is reported, and the others go on', () => {
  const bodies = [{ shape: circle }, { shape: circle, position: { x: 9, y: 0 }, acceleration: { x: 1e300, y: 0 } }];
  const result = runScene({ dimensions: 2, bodies }, '--seconds', '2/60');
  expect(column(result, 1)).toEqual(['0', '0']);
  expect(result.stderr).toContain('bodies[1] overflowed');
});

test.each([
  [['run', 'missing.json', '--seconds', '1'], 'Cannot read missing.json: no such file or directory.'],
  [['run', 'examples', '--seconds', '1'], 'Cannot read examples: it is a directory.'],
  [['run', 'LICENSE', '--seconds', '1'], 'LICENSE: Line 1, column 1: "MIT" is not JSON'],
  [['run', BOUNCE], '--seconds'],
  [['run', BOUNCE, '--seconds', 'NaN'], "'NaN' is invalid. It must be a number above 0"],
  [['run', BOUNCE, '--seconds', '1', '--dt', '1/0'], '--dt'],
  [['run', BOUNCE, '--seconds', '1e300'], 'would never end'],
  [['run', BOUNCE, '--seconds', '1', '--solver', 'slow'], 'one of fast, exact'],
  [['run', BOUNCE, '--seconds', '1', '--integrator', 'euler'], 'Add --solver exact'],
  [['view', 'missing.json', '--no-open'], 'Cannot read missing.json: no such file or directory.'],
  [['view', BOUNCE, '--no-open', '--port', '70000'], 'from 0 to 65535'],
  [['rnu'], 'Did you mean run?'],
])('%j fails in one line, with no output', (args, message) => {
  const result = kuula(args);
  expectFailure(result, message);
  expect(result.stdout).toBe('');
});

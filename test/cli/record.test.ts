import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Plot } from '../../src/cli/plot.ts';
import { G } from '../support/fixture.ts';
import { expectFailure, folder, kuula } from './command.ts';

const BOUNCE = 'examples/bounce-2d.json';
const circle = { type: 'circle', radius: 0.1 };
const about = (value) => expect.closeTo(value, 6);

/** The rows, by the names of their columns. */
function record(what, scene, ...flags) {
  const input = typeof scene === 'string' ? readFileSync(scene) : JSON.stringify(scene);
  const result = kuula(['run', '-', '--solver', 'exact', '--record', what, ...flags], { input });
  expect(result).toMatchObject({ status: 0, stderr: '' });
  const [head, ...rows] = result.stdout
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => {
    expect(cells).toHaveLength(head.length);
    return Object.fromEntries(cells.map((cell, index) => [head[index], JSON.parse(cell || 'null')]));
  });
}

test("the world's table has the energies and momenta of a throw", () => {
  const thrown = { shape: circle, mass: 2, position: { x: 0, y: 5 }, velocity: { x: 3, y: 0 } };
  const rows = record('world', { dimensions: 2, bodies: [thrown] }, '--seconds', '1', '--every', '60');
  const [y, total] = [5 - G / 2, 9 + 10 * G];
  const energies = { kinetic: about(9 + G * G), potential: about(2 * G * y), total: about(total) };
  expect(rows).toEqual([{ time: 1, ...energies, px: about(6), py: about(-2 * G), l: about(-6 * G - 6 * y) }]);
});

test("in 3D it has the gyroscope's angular momentum along its axle", () => {
  const [first] = record('world', 'examples/gyroscope-3d.json', '--seconds', '1/60', '--initial');
  expect(first).toMatchObject({ time: 0, px: 0, py: 0, pz: about(-0.1962), lx: about(0.5), lz: about(0) });
});

test("the joints' table has each one's reading and load", () => {
  const at = (x) => ({ shape: circle, mass: 2, position: { x, y: 0 } });
  const joints = [
    { type: 'distance', name: 'rod', b: 0, anchorA: { x: 0, y: 3 }, anchorB: { x: 0, y: 0 } },
    { type: 'weld', b: 1, anchor: { x: 1, y: 0 } },
    { type: 'slider', b: 2, anchor: { x: 8, y: 0 }, axis: { x: 0, y: 1 } },
  ];
  const scene = { dimensions: 2, bodies: [at(0), at(4), at(8)], joints };
  const rows = record('joints', scene, '--seconds', '1', '--every', '60', '--initial');
  expect(rows[0]).toEqual({ time: 0, joint: 'rod', reading: 3, force: null, torque: null, fx: null, fy: null });
  expect(rows.slice(3)).toMatchObject([
    { joint: 'rod', reading: about(3), force: about(2 * G), torque: about(0), fx: about(0), fy: about(2 * G) },
    { joint: 1, reading: null, force: about(2 * G), torque: about(6 * G) },
    { joint: 2, reading: about(-G / 2), force: about(0) },
  ]);
});

test('each impact is written with its own time', () => {
  const [fall, speed] = [Math.sqrt(2 / G), Math.sqrt(2 * G)];
  expect(record('impacts', BOUNCE, '--seconds', '1.5')).toMatchObject([
    { time: about(fall), a: 'floor', b: 'ball', y: about(0), ny: 1, speed: about(speed) },
    { time: about(2.6 * fall), speed: about(0.8 * speed) },
  ]);
});

test('a plot has axes with units, and keeps names as text', () => {
  const at = folder();
  const scene = { dimensions: 2, world: { unitsPerMeter: 100 }, bodies: [{ name: '<b>&\u0001', shape: circle }] };
  const flags = ['--seconds', '1', '--plot', at('plot.svg'), '--out', at('table.csv')];
  expect(kuula(['run', '-', ...flags], { input: JSON.stringify(scene) }).status).toBe(0);
  expect(readdirSync(at()).sort()).toEqual(['plot.svg', 'table.csv']);
  const svg = readFileSync(at('plot.svg'), 'utf8');
  for (const words of ['Time (s)', 'y (u)', 'Speed (u/s)', '100 u = 1 m.', '&#60;b&#62;&#38; '])
    expect(svg).toContain(`${words}</text>`);
});

test('a long run is thinned, and its one spike is drawn at its time and height', () => {
  const plot = new Plot(10, false);
  for (let step = 0; step <= 100_000; step++) {
    plot.add(step / 10_000, [{ quantity: 'y (m)', series: 'a', value: step === 25_001 ? 6 : 0 }]);
  }
  const svg = plot.draw('', []);
  // The chart is 640 by 200, and its axis goes from 0 to 6.
  expect(svg.match(/L[\d.]+ (?!200)[\d.]+/g)).toEqual(['L160 0']);
  expect(svg.length).toBeLessThan(30_000);
});

test('a plot says when it leaves bodies out', () => {
  const at = folder();
  const { stderr } = kuula(['run', 'examples/gas-2d.json', '--seconds', '1/60', '--plot', at('gas.svg')]);
  expect(stderr).toContain('only the first 10 bodies');
  expect(readFileSync(at('gas.svg'), 'utf8')).toContain('Only the first 10 are drawn.');
});

test.each([
  ['--record forces', 'one of bodies, world, joints, impacts'],
  ['--record joints', 'no joints'],
  ['--record impacts --every 2', 'Leave out --every'],
  ['--plot plot.png', 'must end in .svg'],
  ['--plot scene', 'would overwrite the scene'],
  ['--plot -', 'a file each'],
  ['--plot a.svg --out ./a.svg', 'a file each'],
  ['--plot missing/a.svg --out a.csv', 'Cannot write missing/a.svg'],
  ['--plot a.svg --out missing/a.csv', 'Cannot write missing/a.csv'],
])('%s is refused, and nothing is written', (flags, message) => {
  const at = folder({ scene: readFileSync(BOUNCE) });
  const result = kuula(['run', 'scene', '--seconds', '1', ...flags.split(' ')], { cwd: at() });
  expectFailure(result, message);
  expect([result.stdout, readdirSync(at())]).toEqual(['', ['scene']]);
});

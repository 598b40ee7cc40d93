/** Plays each example, as built in a user's project. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drag, eventually } from '../browser/browser.ts';
import { run } from './project.ts';

/** The most that `world.advance` catches up in a frame. Drawing in software is slow, so frames are few and long. */
const FRAME_SECONDS = 0.25;
const TINY = { viewport: { width: 480, height: 270 } };

async function play(page, seconds) {
  for (let time = 0; time < seconds; time += FRAME_SECONDS) await page.clock.fastForward(1000 * FRAME_SECONDS);
  return page.textContent('output');
}

const numberIn = (text) => Number(/-?[\d.]+/.exec(text));

export function testExamples({ browserTest, project, addressOf }) {
  function example(name, title, body) {
    const built = async (page) => {
      run(project, 'vite', 'build', `examples/${name}`, '--base', './');
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      await page.goto(addressOf(`examples/${name}/dist/`));
      await eventually(() => play(page, FRAME_SECONDS)).not.toBe('');
      await body(page);
    };
    browserTest(title, built, TINY);
  }

  test('the examples compile under strict TypeScript', () => {
    expect(run(project, 'tsc', '-p', 'examples')).toBe('');
  });

  example('slingshot', 'the slingshot bursts targets, runs out of stones and starts again', async (page) => {
    const shoot = (x, y) => drag(page, { x: 200, y: 150 }, { x: 200 + x, y: 150 + y });
    expect(await play(page, 2)).toBe('Targets: 6 · Stones: 4');
    // Three go the wrong way, and the last at the towers.
    for (const stones of [3, 2, 1]) {
      await shoot(45, 16);
      expect(await play(page, 0.5)).toBe(`Targets: 6 · Stones: ${stones}`);
    }
    await shoot(-45, 16);
    expect(await play(page, 3.5)).toMatch(/^(Targets: [1-5] · Stones: 0|You win!)/);
    expect(await play(page, 1)).toMatch(/Click to play again/);
    await page.mouse.click(200, 150);
    expect(await play(page, 1)).toBe('Targets: 6 · Stones: 4');
  });

  example('marble-run', 'marbles go down the whole run, and none takes a short cut', async (page) => {
    // Rolling down the chute's 2.8 m, at its steepest slope of 1 in 8.6, would take more than 2 s.
    expect(await play(page, 2)).toBe('Finished: 0');
    expect(numberIn(await play(page, 10))).toBeGreaterThan(3);
  });

  example('island', 'on the island a star is found on foot, and another by jumping the car', async (page) => {
    async function hold(key, seconds) {
      await page.keyboard.down(key);
      const status = await play(page, seconds);
      await page.keyboard.up(key);
      return status;
    }
    expect(await play(page, 0.5)).toBe('Stars left: 6');
    expect(await hold('w', 1.25)).toBe('Stars left: 5');
    await hold('s', 1);
    expect(await hold('e', 0.25)).toBe('Stars left: 5 · Driving');
    expect(await hold('w', 3.5)).toBe('Stars left: 4 · Driving');
  });

  example('tumbler', "the tumbler turns at its motor's speed", async (page) => {
    const before = numberIn(await play(page, 1));
    const turns = numberIn(await play(page, 4)) - before;
    expect(Math.abs(turns - (0.6 * 4) / (2 * Math.PI))).toBeLessThan(0.02);
  });

  example('windmill', 'the windmill sweeps its crates away, but not while it is paused', async (page) => {
    await page.getByLabel('Pause').check();
    expect(await play(page, 15)).toBe('Crates left: 4');
    await page.getByLabel('Pause').uncheck();
    await page.getByLabel('Lines').check();
    expect(numberIn(await play(page, 15))).toBeLessThan(4);
  });

  example('platformer', 'the player runs up the slope of the map, through two coins', async (page) => {
    expect(await play(page, 1)).toBe('Coins left: 5');
    await page.keyboard.down('ArrowRight');
    expect(await play(page, 2.5)).toBe('Coins left: 3');
  });

  test('the sweep finds that a ball rolls up to tan θ = 7μ/2, and slides beyond', () => {
    run(project, 'node', 'examples/sweep/main.mjs');
    const [header, ...rows] = readFileSync(join(project, 'sweep.csv'), 'utf8').trim().split('\n');
    expect(header).toBe('degrees,acceleration,predicted,slip');
    expect(rows).toHaveLength(40);
    for (const [degrees, acceleration, predicted, slip] of rows.map((row) => row.split(',').map(Number))) {
      expect(acceleration).toBeCloseTo(predicted, 9);
      expect(slip > 1e-9).toBe(Math.tan((degrees * Math.PI) / 180) > (7 * 0.3) / 2);
    }
  });
}

/** Holds seeded scenes to the laws, and prints what breaks. `npm run laws -- --help` lists the options. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { program } from 'commander';
import { times } from './algebra.ts';
import { engineAt, ownEngine } from './engine.ts';
import { FAMILIES } from './families/index.ts';
import { judge, lawsFor, seededTrial } from './judge.ts';
import { shrink } from './shrink.ts';

const list = (text) => text.split(',');
const numbers = (text) =>
  list(text).flatMap((part) => {
    const [first, last = first] = part.split('-').map(Number);
    if (!(last >= first)) program.error(`"${part}" is neither a number nor a range such as 0-99.`);
    return times(last - first + 1, (i) => first + i);
  });

const flags = program
  .option('--families <names>', `of ${Object.keys(FAMILIES).join(', ')}`, list)
  .option('--dimensions <list>', '2, 3 or both', numbers, [2, 3])
  .option('--seeds <ranges>', 'such as 0-99,250 (default: 0-19)', numbers)
  .option('--more <n>', 'so many more links, rows or bodies in each scene', Number, 0)
  .option('--laws <names>', 'only these, and on every seed', list)
  .option('--every <n>', 'each law that needs more runs is tried on one seed in n; 0 for none', Number, 20)
  .option('--engine <folder>', 'another checkout, with its code generated')
  .option('--solver <name>', 'fast or exact')
  .option('--backend <name>', 'js runs a change to the source without compiling it')
  .option('--substeps <n>', 'in place of the default', Number)
  .option('--rate <n>', 'steps a second, in place of 60', Number)
  .option('--show <n>', 'how many failing seeds to describe for each law', Number, 2)
  .option('--write <folder>', 'save those seeds there as scene files, shrunk')
  .option('--whole', 'do not shrink them')
  .parse()
  .opts();

const { families = Object.keys(FAMILIES), seeds = numbers('0-19') } = flags;
for (const name of families) if (!(name in FAMILIES)) program.error(`There is no family "${name}".`);
const engine = flags.engine ? await engineAt(flags.engine) : ownEngine;
const { solver, backend, substeps, rate } = flags;
const options = { solver, backend, substeps, timeStep: rate && 1 / rate };
const tell = ({ ratio, time, text }) => `×${ratio.toPrecision(3)} at ${time.toFixed(2)} s: ${text}`;

function write(name, dimensions, seed, law) {
  const trial = seededTrial(name, dimensions, seed, flags.more);
  const missOf = (smaller) => judge(engine, smaller, (other) => other === law, options)[law];
  const { scene, miss } = flags.whole ? { ...trial, miss: missOf(trial) } : shrink(trial, law, missOf);
  const file = join(flags.write, `${name}-${dimensions}d-${seed}-${law}.json`);
  mkdirSync(flags.write, { recursive: true });
  const world = { ...scene.world, ...JSON.parse(JSON.stringify(options)) };
  writeFileSync(file, JSON.stringify({ description: `${law} ${tell(miss)}`, ...scene, world }, null, 1));
  console.log(`        ${file}: ${scene.bodies.length} bodies, ${tell(miss)}`);
}

function missesOf(name, dimensions, seed) {
  const wanted = flags.laws ? (law) => flags.laws.includes(law) : lawsFor(seed, flags.every);
  try {
    return judge(engine, seededTrial(name, dimensions, seed, flags.more), wanted, options);
  } catch (error) {
    // An engine from before joint friction cannot run every scene.
    if (/unknown key "friction"/.test(error.message)) return undefined;
    return { throws: { ratio: Infinity, time: 0, text: error.message } };
  }
}

function survey(name, dimensions) {
  const start = process.cpuUsage();
  const results = seeds
    .map((seed) => ({ seed, misses: missesOf(name, dimensions, seed) }))
    .filter(({ misses }) => misses);
  const each = process.cpuUsage(start).user / 1000 / seeds.length;
  const failed = results.filter(({ misses }) => Object.values(misses).some(({ ratio }) => ratio > 1)).length;
  const laws = [...new Set(results.flatMap(({ misses }) => Object.keys(misses)))].map((law) => {
    const tried = results.filter(({ misses }) => misses[law]).map(({ seed, misses }) => ({ seed, ...misses[law] }));
    tried.sort((a, b) => b.ratio - a.ratio);
    return { law, tried, broken: tried.filter(({ ratio }) => ratio > 1) };
  });
  const margins = laws.flatMap(({ law, tried, broken }) => {
    const ratio = tried[broken.length]?.ratio;
    return ratio >= 0.005 ? [`${law} ${ratio.toFixed(2)}`] : [];
  });
  console.log(
    `${name} ${dimensions}D: ${failed} of ${results.length} fail (${each.toFixed(0)} ms each). Worst passes: ${margins.join(', ')}`,
  );
  for (const { law, tried, broken } of laws.filter(({ broken }) => broken.length > 0)) {
    const some = broken.slice(0, 12).map(({ seed }) => seed);
    console.log(`    ${law}: ${broken.length} of ${tried.length}, seeds ${some}${broken.length > 12 ? ',…' : ''}`);
    for (const miss of broken.slice(0, flags.show)) {
      console.log(`      seed ${miss.seed} ${tell(miss)}`);
      if (flags.write && law !== 'throws') write(name, dimensions, miss.seed, law);
    }
  }
  return { failed, count: results.length };
}

const tallies = families.flatMap((name) => flags.dimensions.map((dimensions) => survey(name, dimensions)));
const [failed, count] = ['failed', 'count'].map((key) => tallies.reduce((total, tally) => total + tally[key], 0));
console.log(`${failed} of ${count} scenes break a law.`);
process.exitCode = failed > 0 ? 1 : 0;

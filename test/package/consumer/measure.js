/** Results that mechanics gives. It takes the entries as arguments, since a plain worker has no import map. */
export function measure(flat, solid, { loadScene }) {
  const up = { x: 0, y: 1 };
  const worlds = [new flat.World(), new solid.World()];
  const [disc, sphere] = ['circle', 'sphere'].map((type, index) => {
    const world = worlds[index];
    const vector = (xy) => (type === 'sphere' ? { ...xy, z: 0 } : xy);
    world.add({ type: 'static', shape: { type: 'plane', normal: vector(up) } });
    const ball = world.add({ shape: { type, radius: 1 }, position: vector(up), velocity: vector({ x: 1, y: 0 }) });
    for (let step = 0; step < 60; step++) world.step();
    return ball.velocity.x;
  });

  const drop = loadScene(`{ "dimensions": 2, "world": { "solver": "exact" }, "bodies": [
    { "type": "static", "shape": { "type": "plane", "normal": { "x": 0, "y": 1 } } },
    { "shape": { "type": "circle", "radius": 1 }, "position": { "x": 0, "y": 2 } }, // a metre up
  ] }`);
  let landing;
  drop.on('impact', ({ time }) => {
    landing = time;
  });
  drop.step(1);

  return {
    disc,
    sphere,
    landing,
    backends: worlds.map(({ stats }) => stats.backend),
    oneClass: drop instanceof flat.World,
  };
}

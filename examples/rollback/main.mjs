// Two peers play ten seconds over a link that delays each input by 50 to 150 ms. After `npm run build`:
//   node examples/rollback/main.mjs
import { BUTTONS } from './game.mjs';
import { Peer } from './peer.mjs';

const FRAMES = 600;
const below = (count) => Math.floor(Math.random() * count);

const players = [0, 1].map((index) => ({ peer: new Peer(index), button: BUTTONS[2 - index], inbox: [] }));

for (let frame = 0; frame < FRAMES || players.some(({ inbox }) => inbox.length > 0); frame++) {
  players.forEach((player, index) => {
    while (player.inbox[0]?.due <= frame) player.peer.receive(player.inbox.shift().input);
    if (frame >= FRAMES) return;
    if (below(12) === 0) player.button = BUTTONS[below(BUTTONS.length)];
    player.peer.tick(player.button);
    players[1 - index].inbox.push({ input: player.button, due: frame + 3 + below(7) });
  });
}

for (const [index, { peer }] of players.entries()) {
  const { rollbacks, replayed, world } = peer;
  console.log(`Peer ${index}: ${rollbacks} rollbacks, ${replayed} frames played again, hash ${world.hash()}`);
}
const agree = players[0].peer.world.hash() === players[1].peer.world.hash();
console.log(agree ? 'The peers agree.' : 'The peers have drifted apart.');
process.exitCode = agree ? 0 : 1;

/** How stiff a system's rigid rows are, and how hard they may push to undo an error. */
import { length, load, Vec } from '../../../math/vec.ts';
import type { Joints } from '../../../state/joints.ts';
import type { State } from '../../../state/state.ts';
import { PUSH_OUT_SPEED, RELAXATION_TIME, RIGID_FREQUENCY, RIGID_STRAIN } from '../../../state/tolerances.ts';
import type { System } from './system.ts';
import { DRIVE, ELASTIC, FRICTION, STOP } from './tables.ts';

const force = new Vec();

/** Of the energy of what whirls about a joint, in a second. */
const WHIRLING_LOSS = 0.002;

/** A pull that goes round at ω works a joint's damper, which takes 2ω²/τΩ² of the energy in a second. This is the Ω² for that. */
function demandToWhirl({ joints: { items, count }, spin }: System, { whip }: Joints): number {
  let squared = 0;
  for (let i = 0; i < count; i++) squared = Math.max(squared, whip[items[i]]);
  return (2 * Math.min(squared, spin * spin)) / (RELAXATION_TIME * WHIRLING_LOSS);
}

/**
 * Motors and springs strain what is rigid no more than weight does. For that its rigidity grows by at most this factor, at which
 * float64 still sees the masses, and a motor is no stronger than that bears.
 */
const MOST_BRACING = 1e4;

/**
 * What is rigid is a spring on which the whole island would bounce far too fast to see. So no mass ratio matters, and
 * yet a straight bridge or a wedged body asks for no boundless force. A row that turns has the island's length as its lever.
 */
export function setRigidities(system: System, { bodies, joints, pairs, settings, gravity, dt }: State): void {
  const { rows, links } = system;
  const frequency = (RIGID_FREQUENCY * settings.substeps) / dt;
  const sagging = length(gravity) / (RIGID_STRAIN * system.size);
  const rigidity = system.mass * Math.max(frequency * frequency, sagging, demandToWhirl(system, joints));
  let driving = 0;
  let squaredLength = 0;
  let squaredReach = 0;
  for (let link = 0; link < system.dynamic; link++)
    squaredReach += bodies.reach[links.body[link]] * bodies.reach[links.body[link]];
  for (let i = 0; i < system.joints.count; i++)
    squaredLength += joints.size[system.joints.items[i]] * joints.size[system.joints.items[i]];
  for (let row = 0; row < rows.count; row++) {
    const at = 12 * row + 6;
    const slides = rows.jacobian[at] !== 0 || rows.jacobian[at + 1] !== 0 || rows.jacobian[at + 2] !== 0;
    const size = row < system.firstContactRow ? 0 : pairs.size[rows.source[row]];
    // What holds must bear a load at the far end of a body.
    const squared = squaredLength + (rows.role[row] <= STOP ? squaredReach : 0);
    rows.lever[row] = slides || rows.tail[row] || rows.role[row] === FRICTION ? 1 : size || Math.sqrt(squared);
    if (rows.role[row] === DRIVE || rows.role[row] === ELASTIC)
      driving = Math.max(driving, Math.abs(rows.force[row]) / rows.lever[row]);
  }
  const give = RIGID_STRAIN * system.size;
  const braced = Math.min(Math.max(rigidity, driving / give), MOST_BRACING * rigidity);
  system.strength = MOST_BRACING * rigidity * give;
  for (let row = 0; row < rows.count; row++) rows.rigidity[row] = braced * rows.lever[row] * rows.lever[row];
  // Thrice what lifts all the loads, and brings the island to speed in the time in which an error dies away.
  system.pushOut = PUSH_OUT_SPEED * Math.max(system.size, settings.unitsPerMeter);
  let needed = (system.mass * system.pushOut) / RELAXATION_TIME + driving;
  for (let link = 0; link < system.dynamic; link++) needed += length(load(force, links.load, 2 * link));
  system.restoring = 3 * needed;
}

/** The force and torque that a joint reports: those at the end of the step, and its impulses spread over the step. */
import { addScaled, cross, length, store, subtract, Vec } from '../../math/vec.ts';
import type { Part } from './constraints/part.ts';
import type { Row } from './constraints/row.ts';
import type { Island } from './island.ts';
import { read, write } from './paths.ts';
import { JOINT_RECORD, type Run } from './run.ts';

/** Joints whose overloads are this near break together, which keeps a symmetry. */
const ALIKE = 0.999;

const [total, moment] = [new Vec(), new Vec()];
const blow = new Float64Array(JOINT_RECORD);

function addLoads(jointLoads: Float64Array, at: number, { rows, armB }: Part, size: (row: Row) => number): void {
  for (const row of rows) {
    subtract(moment, row.angularB, cross(moment, armB, row.linear));
    write(jointLoads, at, addScaled(total, read(total, jointLoads, at), row.linear, size(row)));
    write(jointLoads, at + 3, addScaled(total, read(total, jointLoads, at + 3), moment, size(row)));
  }
}

export function addJointImpulse(run: Run, part: Part): void {
  addLoads(run.jointLoads, JOINT_RECORD * part.joint, part, (row) => row.impulse / run.state.dt);
}

/** The joints that the impulses of these parts overload most, if any. The parts of a joint are listed together. */
export function findOverloaded({ state: { joints, dt } }: Run, parts: readonly Part[]): number[] {
  const shares = parts.map((part, i) => {
    const { joint } = part;
    if (parts[i - 1]?.joint !== joint) blow.fill(0);
    addLoads(blow, 0, part, (row) => row.impulse / dt);
    if (parts[i + 1]?.joint === joint) return 0;
    return Math.max(
      length(read(total, blow, 0)) / joints.breakForce[joint] || 0,
      length(read(total, blow, 3)) / joints.breakTorque[joint] || 0,
    );
  });
  const worst = Math.max(...shares);
  return parts.filter((_, i) => shares[i] > 1 && shares[i] >= ALIKE * worst).map(({ joint }) => joint);
}

export function storeJointLoads(run: Run, { parts }: Island): void {
  const { force, torque } = run.state.joints;
  for (const part of parts) addLoads(run.jointLoads, JOINT_RECORD * part.joint, part, (row) => row.load);
  for (const { joint } of parts) {
    store(force, joint, read(total, run.jointLoads, JOINT_RECORD * joint));
    store(torque, joint, read(total, run.jointLoads, JOINT_RECORD * joint + 3));
  }
}

/** The force and torque that a joint reports: those at the end of the step, and its impulses spread over the step. */
import { addScaled, cross, store, subtract, Vec } from '../../math/vec.ts';
import type { Part } from './constraints/part.ts';
import type { Row } from './constraints/row.ts';
import type { Island } from './island.ts';
import { read, write } from './paths.ts';
import { JOINT_RECORD, type Run } from './run.ts';

const [total, moment] = [new Vec(), new Vec()];

function addLoads({ jointLoads }: Run, { joint, rows, armB }: Part, size: (row: Row) => number): void {
  const at = JOINT_RECORD * joint;
  for (const row of rows) {
    subtract(moment, row.angularB, cross(moment, armB, row.linear));
    write(jointLoads, at, addScaled(total, read(total, jointLoads, at), row.linear, size(row)));
    write(jointLoads, at + 3, addScaled(total, read(total, jointLoads, at + 3), moment, size(row)));
  }
}

export function addJointImpulse(run: Run, part: Part): void {
  addLoads(run, part, (row) => row.impulse / run.state.dt);
}

export function storeJointLoads(run: Run, { parts }: Island): void {
  const { force, torque } = run.state.joints;
  for (const part of parts) addLoads(run, part, (row) => row.load);
  for (const { joint } of parts) {
    store(force, joint, read(total, run.jointLoads, JOINT_RECORD * joint));
    store(torque, joint, read(total, run.jointLoads, JOINT_RECORD * joint + 3));
  }
}

/** Makes the parts of a retaken step look like one step to all that comes after: drawing, sensors, and joints that break. */
import { Trajectory } from '../../../collision/sensors/trajectory.ts';
import { ROTATION, VECTOR } from '../../../math/layout.ts';
import { copyQuat, loadQuat, Quat, storeQuat } from '../../../math/quat.ts';
import { add, addScaled, copy, load, ORIGIN, scale, store, subtract, Vec } from '../../../math/vec.ts';
import { DYNAMIC } from '../../../state/bodies.ts';
import type { Fields } from '../../../state/fields.ts';
import { TURNS, WINDS } from '../../../state/joints.ts';
import { RowSet } from '../../../state/row-set.ts';
import type { State } from '../../../state/state.ts';
import { addRow, createTable, float64, int32 } from '../../../state/table.ts';
import { Waypoints } from '../../../state/waypoints.ts';
import { updateAngle } from '../../joint-angles.ts';
import type { Members } from '../members.ts';

const keptBodyColumns = {
  body: int32('derived'),
  previousCenter: float64('derived', VECTOR),
  previousRotation: float64('derived', ROTATION),
  previousVelocity: float64('derived', VECTOR),
  force: float64('derived', VECTOR),
  /** Where the first try left it. A kinematic body ends there to the bit. */
  center: float64('derived', VECTOR),
  rotation: float64('derived', ROTATION),
};

const keptJointColumns = {
  joint: int32('derived'),
  angle: float64('derived'),
  lag: float64('derived'),
  /** Over the parts so far. */
  impulse: float64('derived', VECTOR),
  angularImpulse: float64('derived', VECTOR),
};

const [vector, term] = [new Vec(), new Vec()];
const rotation = new Quat();
const trajectory = new Trajectory();

const copyVector = (to: Float64Array, row: number, from: Float64Array, fromRow: number): void =>
  store(to, row, load(vector, from, fromRow));
const copyRotation = (to: Float64Array, row: number, from: Float64Array, fromRow: number): void =>
  storeQuat(to, row, loadQuat(rotation, from, fromRow));
const addVector = (to: Float64Array, row: number, from: Float64Array, fromRow: number, factor: number): void =>
  store(to, row, addScaled(vector, load(vector, to, row), load(term, from, fromRow), factor));

export class WholeStep {
  private readonly bodies = createTable(keptBodyColumns);
  private readonly joints = createTable(keptJointColumns);
  private readonly keptBodies = new RowSet();
  private readonly keptJoints = new RowSet();
  private readonly path = new Waypoints();
  private start = 0;
  /** A field sees all bodies at one stage, so it is not asked in a retake. Its last force is held. */
  private fields: Fields | null = null;

  /** After the first try. */
  begin(state: State, members: Members): void {
    if (members.bodies.size === 0) return;
    this.start = state.time;
    this.fields = state.fields;
    state.fields = null;
    this.bodies.count = this.joints.count = 0;
    this.keptBodies.clear();
    this.keptJoints.clear();
    this.path.clear();
    this.keep(state, members);
  }

  /** Notes how the members began the step, unless that is known. Those that join later were asleep until then. */
  keep(state: State, members: Members): void {
    const bodies = members.bodies.list();
    for (let i = 0; i < bodies.count; i++)
      if (!this.keptBodies.has(bodies.items[i])) this.keepBody(state, bodies.items[i]);
    const joints = members.joints.list();
    for (let i = 0; i < joints.count; i++)
      if (!this.keptJoints.has(joints.items[i])) this.keepJoint(state, joints.items[i]);
  }

  /** After a part, which is final for all its members but the `retaken`. */
  addPart(state: State, members: Members, retaken: Members): void {
    const { force, torque, flags } = state.joints;
    const { joints } = this;
    for (let row = 0; row < joints.count; row++) {
      const joint = joints.joint[row];
      if (!members.joints.has(joint) || retaken.joints.has(joint)) continue;
      addVector(joints.impulse, row, force, joint, state.dt);
      addVector(joints.angularImpulse, row, torque, joint, state.dt);
      if (flags[joint] & (TURNS | WINDS)) updateAngle(state, joint, true);
    }
    const { items, count } = members.bodies.list();
    for (let i = 0; i < count && state.sensors.size > 0; i++)
      if (state.bodies.type[items[i]] === DYNAMIC && !retaken.bodies.has(items[i])) this.extendPath(state, items[i]);
  }

  end(state: State, dt: number): void {
    const { joints } = state;
    state.fields = this.fields;
    this.fields = null;
    for (let row = 0; row < this.bodies.count; row++) this.endBody(state, row, dt);
    for (let row = 0; row < this.joints.count; row++) {
      const joint = this.joints.joint[row];
      joints.angle[joint] = this.joints.angle[row];
      joints.lag[joint] = this.joints.lag[row];
      store(joints.force, joint, scale(vector, load(vector, this.joints.impulse, row), 1 / dt));
      store(joints.torque, joint, scale(vector, load(vector, this.joints.angularImpulse, row), 1 / dt));
    }
  }

  private keepBody({ bodies, dt }: State, body: number): void {
    const kept = this.bodies;
    const row = addRow(kept);
    this.keptBodies.add(body);
    kept.body[row] = body;
    copyVector(kept.previousCenter, row, bodies.previousCenter, body);
    copyRotation(kept.previousRotation, row, bodies.previousRotation, body);
    copyVector(kept.center, row, bodies.center, body);
    copyRotation(kept.rotation, row, bodies.rotation, body);
    copyVector(kept.previousVelocity, row, bodies.velocity, body);
    addVector(kept.previousVelocity, row, bodies.lastAcceleration, body, -dt);
    copyVector(kept.force, row, bodies.force, body);
    if (this.fields) addVector(bodies.force, body, bodies.fieldForce, body, 1);
  }

  private keepJoint({ joints }: State, joint: number): void {
    const kept = this.joints;
    const row = addRow(kept);
    this.keptJoints.add(joint);
    kept.joint[row] = joint;
    kept.angle[row] = joints.angle[joint];
    kept.lag[row] = joints.lag[joint];
    store(kept.impulse, row, ORIGIN);
    store(kept.angularImpulse, row, ORIGIN);
  }

  private extendPath(state: State, body: number): void {
    const { legs, count } = trajectory.trace(state, body);
    for (let i = 0; i < count; i++) {
      const leg = legs[i];
      const point = this.path.add(body, state.time - this.start + leg.start, true);
      copy(point.center, leg.center);
      copyQuat(point.rotation, leg.rotation);
      scale(point.velocity, add(vector, leg.shift, leg.bow), 1 / leg.span);
      scale(point.spin, leg.turn, 1 / leg.span);
    }
    state.waypoints.forget(body);
  }

  private endBody({ bodies, waypoints }: State, row: number, dt: number): void {
    const kept = this.bodies;
    const body = kept.body[row];
    copyVector(bodies.previousCenter, body, kept.previousCenter, row);
    copyRotation(bodies.previousRotation, body, kept.previousRotation, row);
    copyVector(bodies.force, body, kept.force, row);
    if (bodies.type[body] !== DYNAMIC) {
      copyVector(bodies.center, body, kept.center, row);
      copyRotation(bodies.rotation, body, kept.rotation, row);
      return;
    }
    subtract(vector, load(vector, bodies.velocity, body), load(term, kept.previousVelocity, row));
    store(bodies.lastAcceleration, body, scale(vector, vector, 1 / dt));
    for (let point = this.path.firstOf(body); point; point = point.next) {
      const copied = waypoints.add(body, point.time, true);
      copy(copied.center, point.center);
      copyQuat(copied.rotation, point.rotation);
      copy(copied.velocity, point.velocity);
      copy(copied.spin, point.spin);
    }
  }
}

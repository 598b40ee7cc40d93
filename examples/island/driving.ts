// How the controls work a car's wheels. The front two come first. Afloat, it paddles slowly.
// The playground's lakeside drives with this too.
type Vector = Readonly<Record<'x' | 'y' | 'z', number>>;

/** What it needs of a `Vehicle`. */
interface Car {
  readonly chassis: { position: Vector; velocity: Vector; applyLocalForce(force: Vector, point: Vector): void };
  readonly wheels: readonly { torque: number; brake: number; steer: number }[];
}

export interface Controls {
  /** From −1 to 1, forwards and to the left. */
  readonly throttle: number;
  readonly turn: number;
  readonly brake: boolean;
}

/** In m/s, and in N·m for each wheel. */
const [TOP_SPEED, TORQUE, BRAKE, COASTING_DRAG] = [20, 600, 1500, 60];
/** In rad/s. */
const STEERING_RATE = 3;
/** In newtons, and in metres: the water is at height 0, and a chassis that is lower than this is in it. */
const [THRUST, AFLOAT] = [5000, 0.4];

export function drive({ chassis, wheels }: Car, { throttle, turn, brake }: Controls, dt: number): void {
  const speed = Math.hypot(chassis.velocity.x, chassis.velocity.y, chassis.velocity.z);
  for (const wheel of wheels) {
    wheel.torque = TORQUE * throttle * Math.max(0, 1 - speed / TOP_SPEED);
    wheel.brake = brake ? BRAKE : throttle ? 0 : COASTING_DRAG;
  }
  // The steering is gentler at speed.
  const [aim, most] = [(0.6 * turn) / (1 + (speed / 12) ** 2), STEERING_RATE * dt];
  for (const wheel of wheels.slice(0, 2)) wheel.steer += Math.min(Math.max(aim - wheel.steer, -most), most);
  if (throttle && chassis.position.y < AFLOAT) {
    const push = THRUST * throttle;
    chassis.applyLocalForce({ x: 0.3 * turn * push, y: 0, z: -push }, { x: 0, y: -0.4, z: 1.5 });
  }
}

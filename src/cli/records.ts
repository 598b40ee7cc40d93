/** What `kuula run` can record: for each kind, the columns of its table and the quantities of its plot. */
import type { ImpactEvent as ImpactEvent2 } from '../2d.ts';
import type { ImpactEvent as ImpactEvent3 } from '../3d.ts';
import type { AnyWorld } from '../scene/index.ts';
import type { Cell } from './csv.ts';
import { Failure } from './failure.ts';
import { type Label, labelsOf } from './labels.ts';
import type { Mark } from './plot.ts';
import type { Units } from './units.ts';

type Body = AnyWorld['bodies'][number];
type Joint = AnyWorld['joints'][number];
type Impact = ImpactEvent2 | ImpactEvent3;
/** A vector, a rotation, or the number that stands for a spin or a torque in 2D. */
type Value = number | { readonly x: number; readonly y: number; readonly z?: number; readonly w?: number };

export interface Row {
  readonly time: number;
  /** All but the time. */
  readonly cells: readonly Cell[];
  /** What a plot shows of it. */
  marks(units: Units): Mark[];
}

export interface Recording {
  readonly columns: string;
  /** Whether its rows are single events, and not samples of something that lasts. */
  readonly events?: boolean;
  /** The rows that are due at this time, which is 0 or the end of a step. */
  rows(time: number): Iterable<Row>;
}

const parts = (value: Value): number[] =>
  typeof value === 'number' ? [value] : [value.x, value.y, value.z, value.w].filter((part) => part !== undefined);

/** A number keeps its sign. */
const size = (value: Value): number => (typeof value === 'number' ? value : Math.hypot(...parts(value)));

const called = (noun: string, label: Label): string => (typeof label === 'number' ? `${noun} ${label}` : label);

const marksOf = (series: string, values: Readonly<Record<string, number | null>>): Mark[] =>
  Object.entries(values).flatMap(([quantity, value]) => (value === null ? [] : [{ quantity, series, value }]));

function bodies(world: AnyWorld): Recording {
  const moving = [...labelsOf<Body>(world.bodies)].filter(([body]) => body.type !== 'static');
  return {
    columns: world.dimensions === 2 ? 'body,x,y,angle,vx,vy,w' : 'body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz',
    *rows(time) {
      for (const [body, label] of moving) {
        if (body.removed) continue;
        const { position, velocity, angularVelocity } = body;
        const turn = 'angle' in body ? body.angle : body.rotation;
        yield {
          time,
          cells: [label, ...parts(position), ...parts(turn), ...parts(velocity), ...parts(angularVelocity)],
          marks: ({ length, speed }) =>
            marksOf(called('body', label), {
              ...Object.fromEntries(parts(position).map((part, axis) => [`${'xyz'[axis]} (${length})`, part])),
              [`Speed (${speed})`]: size(velocity),
              'Spin (rad/s)': size(angularVelocity),
            }),
        };
      }
    },
  };
}

function totals(world: AnyWorld): Recording {
  const byAxis = (quantity: string, value: Value): Mark[] =>
    parts(value).map((part, axis) => ({
      quantity,
      series: typeof value === 'number' ? 'z' : 'xyz'[axis],
      value: part,
    }));
  return {
    columns: `kinetic,potential,total,${world.dimensions === 2 ? 'px,py,l' : 'px,py,pz,lx,ly,lz'}`,
    *rows(time) {
      const [{ kinetic, potential }, { linear, angular }] = [world.energy(), world.momentum()];
      const energies = { kinetic, potential, total: kinetic + potential };
      yield {
        time,
        cells: [...Object.values(energies), ...parts(linear), ...parts(angular)],
        marks: (units) => [
          ...Object.entries(energies).map(([series, value]) => ({
            quantity: `Energy (${units.energy})`,
            series,
            value,
          })),
          ...byAxis(`Momentum (${units.momentum})`, linear),
          ...byAxis(`Angular momentum (${units.angularMomentum})`, angular),
        ],
      };
    },
  };
}

const READINGS: Partial<Record<Joint['type'], 'angle' | 'translation' | 'currentLength'>> = {
  hinge: 'angle',
  wheel: 'angle',
  ball: 'angle',
  slider: 'translation',
  distance: 'currentLength',
  pulley: 'currentLength',
};

function joints(world: AnyWorld): Recording {
  const labels = labelsOf<Joint>(world.joints);
  if (labels.size === 0) throw new Failure('The scene has no joints to record.');
  return {
    columns: `joint,reading,force,torque,${world.dimensions === 2 ? 'fx,fy' : 'fx,fy,fz,tx,ty,tz'}`,
    *rows(time) {
      for (const [joint, label] of labels) {
        if (joint.removed) continue;
        const { force, torque } = joint;
        const read = READINGS[joint.type];
        const reading = read ? joint[read] : null;
        // Before the first step no force has been worked out.
        const loads = [
          size(force),
          size(torque),
          ...parts(force),
          ...(typeof torque === 'number' ? [] : parts(torque)),
        ].map((load) => (time > 0 ? load : null));
        yield {
          time,
          cells: [label, reading, ...loads],
          marks: (units) =>
            marksOf(called('joint', label), {
              [read === 'angle' ? 'Angle (rad)' : `Length or travel (${units.length})`]: reading,
              [`Force (${units.force})`]: loads[0],
              [`Torque (${units.torque})`]: loads[1],
            }),
        };
      }
    },
  };
}

function impacts(world: AnyWorld): Recording {
  const labels = labelsOf<Body>(world.bodies);
  const heard: Row[] = [];
  const events: { on(name: 'impact', handler: (impact: Impact) => void): void } = world;
  events.on('impact', ({ time, a, b, point, normal, speed, impulse }) => {
    const pair = [a, b].map((body) => labels.get(body) as Label);
    const series = pair.map((label) => called('body', label)).sort();
    heard.push({
      time,
      cells: [...pair, ...parts(point), ...parts(normal), speed, impulse],
      marks: (units) =>
        marksOf(series.join(' – '), {
          [`Speed of approach (${units.speed})`]: speed,
          [`Impulse (${units.impulse})`]: impulse,
        }),
    });
  });
  return {
    columns: `a,b,${world.dimensions === 2 ? 'x,y,nx,ny' : 'x,y,z,nx,ny,nz'},speed,impulse`,
    events: true,
    rows: () => heard.splice(0).sort((first, second) => first.time - second.time),
  };
}

export const RECORDS = { bodies, world: totals, joints, impacts };

export type RecordName = keyof typeof RECORDS;

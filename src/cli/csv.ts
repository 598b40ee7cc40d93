/** A trajectory as CSV. Numbers have the fewest digits that read back to the same bits. */
import { Body as Body2 } from '../2d.ts';
import type { Body as Body3 } from '../3d.ts';

export const HEADERS = {
  2: 'time,body,x,y,angle,vx,vy,w\n',
  3: 'time,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n',
} as const;

/** What a spreadsheet takes for the start of a formula, even between quotes. The last four are full-width forms. */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;

/** With an apostrophe in front if it could be run as a formula. */
export const inert = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

export const textCell = (text: string): string => `"${inert(text).replaceAll('"', '""')}"`;

export function stateCells(body: Body2 | Body3): string {
  if (body instanceof Body2) {
    const { position: p, angle, velocity: v, angularVelocity: w } = body;
    return `${p.x},${p.y},${angle},${v.x},${v.y},${w}`;
  }
  const { position: p, rotation: q, velocity: v, angularVelocity: w } = body;
  return `${p.x},${p.y},${p.z},${q.x},${q.y},${q.z},${q.w},${v.x},${v.y},${v.z},${w.x},${w.y},${w.z}`;
}

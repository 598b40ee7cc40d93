/** A path's outlines as straight sides. */
import { type CommandA, SVGPathData } from 'svg-pathdata';
import { type Vector, vec2 } from '../2d.ts';

/** A piece of an outline: its point at each share of the way, and the most that its second derivative can be. */
interface Curve {
  readonly end: Vector;
  readonly bend: number;
  at(share: number): Vector;
}

const line = (from: Vector, end: Vector): Curve => ({ end, bend: 0, at: (share) => vec2.lerp(from, end, share) });

function cubic(...points: Vector[]): Curve {
  const turn = (i: number): number => vec2.distance(vec2.add(points[i], points[i + 2]), vec2.scale(points[i + 1], 2));
  const reduce = (some: Vector[], share: number): Vector =>
    some.length === 1
      ? some[0]
      : reduce(
          some.slice(1).map((to, i) => vec2.lerp(some[i], to, share)),
          share,
        );
  return { end: points[3], bend: 6 * Math.max(turn(0), turn(1)), at: (share) => reduce(points, share) };
}

/** From its ends to its centre, as in appendix B.2 of SVG 2. */
function arc(from: Vector, { rX, rY, xRot, lArcFlag, sweepFlag, x, y }: CommandA): Curve {
  const [end, tilt] = [{ x, y }, (xRot * Math.PI) / 180];
  const chord = vec2.rotate(vec2.scale(vec2.subtract(end, from), 0.5), -tilt);
  const reach = vec2.length({ x: chord.x / rX, y: chord.y / rY });
  if (rX === 0 || rY === 0 || reach === 0) return line(from, end);
  const [a, b] = [rX, rY].map((radius) => radius * Math.max(reach, 1));
  const small = vec2.angle({ x: Math.sqrt(Math.max(1 - reach * reach, 0)), y: reach });
  const sweep = 2 * (lArcFlag ? Math.PI - small : small) * (sweepFlag ? 1 : -1);
  const start = vec2.angle({ x: chord.x / a, y: chord.y / b }) - Math.sign(sweep) * (Math.PI / 2) - sweep / 2;
  const onEllipse = (angle: number): Vector => {
    const { x: cosine, y: sine } = vec2.fromAngle(angle);
    return vec2.rotate({ x: a * cosine, y: b * sine }, tilt);
  };
  const center = vec2.subtract(from, onEllipse(start));
  return {
    end,
    bend: Math.max(a, b) * sweep * sweep,
    at: (share) => vec2.add(center, onEllipse(start + share * sweep)),
  };
}

/** Each starts with a line of no length. Filling closes an open one. */
export function outlinesOf(d: string): Curve[][] {
  const { commands } = new SVGPathData(d);
  if (commands.length > 0 && commands[0].type !== SVGPathData.MOVE_TO)
    throw new SyntaxError('A path must start with M.');
  const outlines: Curve[][] = [];
  let [start, here]: Vector[] = [
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ];
  for (const command of new SVGPathData(commands).toAbs().normalizeST().qtToC().commands) {
    const to = { x: 'x' in command ? command.x : here.x, y: 'y' in command ? command.y : here.y };
    if (!Object.values(command).every((value) => typeof value !== 'number' || Math.abs(value) < 1e15))
      throw new RangeError('Its numbers must be under 1e15 in size.');
    if (command.type === SVGPathData.MOVE_TO) start = to;
    const outline = outlines[outlines.length - 1];
    if (command.type === SVGPathData.MOVE_TO || command.type === SVGPathData.CLOSE_PATH)
      outlines.push([line(start, start)]);
    else if (command.type === SVGPathData.CURVE_TO)
      outline.push(cubic(here, { x: command.x1, y: command.y1 }, { x: command.x2, y: command.y2 }, to));
    else outline.push(command.type === SVGPathData.ARC ? arc(here, command) : line(here, to));
    here = command.type === SVGPathData.CLOSE_PATH ? start : to;
  }
  return outlines.filter((outline) => outline.length > 1);
}

/** A chord over a share h of a curve strays from it by at most h²/8 of its bend. Two at least keep a small part's area. */
export const sidesFor = ({ bend }: Curve, tolerance: number): number =>
  bend > 0 ? Math.max(Math.ceil(Math.sqrt(bend / (8 * tolerance))), 2) : 1;

export const pointsOn = (curve: Curve, sides: number): Vector[] =>
  Array.from({ length: sides }, (_, i) => (i + 1 === sides ? curve.end : curve.at((i + 1) / sides)));

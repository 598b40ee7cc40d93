/** Takes and restores a world's snapshots, and remembers what they cannot hold: which handles were in the world. */
import { type Check, record, wrongType } from '../checks/checks.ts';
import { audit } from '../snapshot/audit.ts';
import { type Sections, unseal } from '../snapshot/container.ts';
import { fitsCaches, loadState } from '../snapshot/load.ts';
import { blamingSnapshot, checkReferences, readSaved, type Saved, type SnapshotChecks } from '../snapshot/read.ts';
import { rebuildState } from '../snapshot/rebuild.ts';
import { writeSnapshot } from '../snapshot/write.ts';
import { solverFor } from '../solvers/index.ts';
import type { FrameSpec, JointSpec } from '../state/joints.ts';
import type { Settings } from '../state/specs.ts';
import { State } from '../state/state.ts';
import { characterSpec } from './character-registry.ts';
import type { Core } from './core.ts';
import type { Definitions } from './definitions.ts';
import type { Dimension } from './dimension.ts';
import { checkJointSpec } from './joint-definitions.ts';
import { Relinker, type Roster, takeRoster } from './roster.ts';

/** A copy of one of so many latest snapshots is known as well as the array itself, which always is. */
const REMEMBERED = 64;

function checksFor({ settings, joint, spec: { shape, ...rest } }: Definitions): SnapshotChecks {
  // The check would normalise a rotation, and so might change its last bit.
  const frame = (value: FrameSpec, path: string): FrameSpec => {
    if (!value?.position) return wrongType(path, 'a frame', value);
    for (const member of Object.values(value)) Object.freeze(member);
    return Object.freeze(value);
  };
  const jointSpec: Check<JointSpec> = (value, path) => {
    const { b: _, ...checked } = joint.definition(value, path);
    const { localFrameA, localFrameB } = value as JointSpec;
    return checkJointSpec({ ...checked, localFrameA: frame(localFrameA, path), localFrameB: frame(localFrameB, path) });
  };
  return {
    settings,
    joint: jointSpec,
    body: record({}, { ...rest, character: characterSpec }),
    shapes: shape,
  } as SnapshotChecks;
}

export class Snapshots<D extends Dimension> {
  readonly relinker: Relinker<D>;
  private readonly core: Core<D>;
  private readonly checks: SnapshotChecks;
  private readonly byArray = new WeakMap<object, { readonly checksum: string; readonly roster: Roster<D> }>();
  /** The oldest first. */
  private readonly byChecksum = new Map<string, Roster<D>>();

  constructor(core: Core<D>) {
    this.core = core;
    this.checks = checksFor(core.definitions);
    this.relinker = new Relinker(core);
  }

  take(): Uint8Array {
    const { bytes, checksum } = writeSnapshot(this.core.state, this.core);
    this.remember(bytes, checksum);
    return bytes;
  }

  /** The world keeps its own back end, unless it is `fresh`: made for this snapshot. */
  restore(bytes: Uint8Array, fresh: boolean): void {
    const { core } = this;
    const sections = unseal(bytes);
    const { checksum } = sections;
    const own = this.byArray.get(bytes);
    const roster = own?.checksum === checksum ? own.roster : this.byChecksum.get(checksum);
    const { manifest } = blamingSnapshot(() => {
      const read = readSaved(core.state, sections, this.checks);
      const { options } = read.manifest;
      const backend: Settings['backend'] =
        fresh && (options.backend !== 'wasm' || core.solver.backend === 'wasm')
          ? options.backend
          : core.state.settings.backend;
      const saved = { ...read, manifest: { ...read.manifest, options: Object.freeze({ ...options, backend }) } };
      const trusted = roster && options.solver === core.state.settings.solver && fitsCaches(core.state, sections);
      if (trusted) loadState(core.state, saved, sections, core.state);
      else this.replaceState(saved, sections);
      return saved;
    });
    core.restores++;
    core.movedByStep = 0;
    core.backlog = manifest.backlog;
    core.blend = manifest.blend;
    this.relinker.relink(roster);
    if (!roster) this.remember(bytes, checksum);
  }

  /** A snapshot that this world has not seen is opened in a new state, which replaces the old only if it is sound. */
  private replaceState(saved: Saved, sections: Sections): void {
    const { core } = this;
    const state = new State(core.dialect.space, saved.manifest.options);
    const solver = solverFor(state);
    checkReferences(saved);
    if (fitsCaches(state, sections)) loadState(state, saved, sections, core.state);
    else rebuildState(state, saved, solver);
    audit(state);
    for (const name of core.state.heard) state.heard.add(name);
    state.fields = core.state.fields;
    core.state = state;
    core.solver = solver;
  }

  private remember(bytes: object, checksum: string): void {
    const { byChecksum } = this;
    const roster = takeRoster(this.core);
    this.relinker.watch();
    this.byArray.set(bytes, { checksum, roster });
    byChecksum.delete(checksum);
    byChecksum.set(checksum, roster);
    if (byChecksum.size > REMEMBERED) byChecksum.delete(byChecksum.keys().next().value as string);
  }
}

import type { State } from '../../../state/state.ts';
import { giveUp } from '../../../threads/board.ts';
import type { Team } from '../../../threads/team.ts';
import type { KernelMemory } from './backends.ts';
import { compileModule } from './compile.ts';
import { offerFacetCaster } from './facet-caster.ts';
import { FLOAT_BYTES, ROOMS } from './layouts.ts';

export type Export = (...numbers: number[]) => number;
type Hosted = (...all: unknown[]) => unknown;

interface Lodged extends KernelMemory {
  readonly lodgedMemory: WebAssembly.Memory | null;
}

/** One of the modules of compiled TypeScript, in whichever memory it was last asked for. */
export class CompiledInstance<Exports extends object> {
  /** Null unless other threads can run the exports. */
  team: Team | null = null;
  /** During a phase, the state that hosted functions are given. */
  state: State | null = null;
  private readonly name: keyof typeof ROOMS;
  private exports: Exports | null = null;
  private readonly phases = new Map<unknown, Export>();
  private memory: WebAssembly.Memory | null = null;

  constructor(name: keyof typeof ROOMS) {
    this.name = name;
  }

  /** Null unless the world's columns are lodged where WebAssembly can reach them. */
  bind(state: State, working: Lodged): Exports | null {
    const memory = working.lodgedMemory;
    if (memory === null) return null;
    if (memory !== this.memory) this.instantiate(state, working, memory);
    return this.exports;
  }

  /** The export that a function tagged as a phase was compiled to, in the memory that was last bound. */
  exportOf(phase: unknown): Export {
    return this.phases.get(phase) as Export;
  }

  /** It is apart from `bind`, because a function that has closures allocates at every call. */
  private instantiate({ space }: State, working: Lodged, memory: WebAssembly.Memory): void {
    const module = compileModule(space.kernels, this.name, working.mostThreads > 1);
    const [place, start, end] = ROOMS[this.name];
    const host: WebAssembly.ModuleImports = { roomStart: FLOAT_BYTES * start, roomEnd: FLOAT_BYTES * end, giveUp };
    for (const [name, [hosted, objects]] of Object.entries(space.kernels.hosted))
      host[name] = (a: number, b: number, c: number, d: number) =>
        objects > 1 ? (hosted as Hosted)(this.state, working, a, b, c, d) : (hosted as Hosted)(this.state, a, b, c, d);
    const { exports } = new WebAssembly.Instance(module, { env: { memory }, host });
    for (const [phase, name] of space.kernels.phases) this.phases.set(phase, exports[name] as Export);
    if (exports.castAtFacets) offerFacetCaster(memory, exports.castAtFacets as Export);
    this.exports = exports as Exports;
    this.team = working.teamFor(module, this.exports, place);
    this.memory = memory;
  }
}

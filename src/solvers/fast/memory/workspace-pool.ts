import type { Space } from '../../../state/space.ts';
import type { State } from '../../../state/state.ts';
import { Workspace } from './workspace.ts';

/** The workspaces of one back end. There is more than one only if a field steps another world. */
export class WorkspacePool {
  private readonly space: Space;
  private readonly module: WebAssembly.Module | null;
  private readonly idle: Workspace[] = [];
  private idleCount = 0;
  private readonly owned = new WeakMap<State, Workspace>();
  /** The worlds whose last step had no WebAssembly memory. */
  private readonly refused = new WeakSet<State>();

  constructor(space: Space, module: WebAssembly.Module | null) {
    this.space = space;
    this.module = module;
  }

  take(state: State): Workspace {
    return (
      this.owned.get(state) ??
      (this.idleCount > 0 ? this.idle[--this.idleCount] : new Workspace(this.space, this.module))
    );
  }

  ranInWebAssembly(state: State): boolean {
    return this.module !== null && !this.refused.has(state);
  }

  giveBack(state: State, workspace: Workspace): void {
    if (workspace.isRefused) this.refused.add(state);
    else this.refused.delete(state);
    if (!workspace.isLarge) this.idle[this.idleCount++] = workspace;
    else {
      this.owned.set(state, workspace);
      this.idle.length = this.idleCount;
    }
  }
}

// The part of `Workspace` that the phases see. `boundary.ts` prints their exports, and `Workspace.call` is the other side.
import { BoxTree } from './math/box-tree';
import { Hit } from './solvers/fast/impacts/hit';

@global @unmanaged @final class StepContext {
  @inline get dt(): f64 { return workspace.work.numbers[STEP_LAYOUT.dt]; }
  @inline get pace(): f64 { return workspace.work.numbers[STEP_LAYOUT.pace]; }
  @inline get weight(): f64 { return workspace.work.numbers[STEP_LAYOUT.weight]; }
  @inline get fall(): f64 { return workspace.work.numbers[STEP_LAYOUT.fall]; }
  @inline get substeps(): f64 { return workspace.work.numbers[STEP_LAYOUT.substeps]; }
  @inline get substep(): f64 { return workspace.work.numbers[STEP_LAYOUT.substep]; }
}

@global @unmanaged @final class Workspace {
  @inline get work(): Work { return changetype<Work>(0); }
  @inline get floats(): Float32Column { return changetype<Float32Column>(0); }
  @inline get ints(): Int32Column { return changetype<Int32Column>(0); }
  @inline get layouts(): Layouts { return changetype<Layouts>(0); }
  @inline get stepContext(): StepContext { return changetype<StepContext>(0); }
}

// A tree is an object of this instance's, which is given the addresses of the lodged arrays each time that it is asked for.
const movingTree = changetype<BoxTree>(__alloc(offsetof<BoxTree>()));
const staticTree = changetype<BoxTree>(__alloc(offsetof<BoxTree>()));

function bindTree<Arrays>(tree: BoxTree, arrays: Arrays): BoxTree {
  tree.boxes = arrays.boxes;
  tree.links = arrays.links;
  tree.formerBoxes = arrays.formerBoxes;
  tree.pieces = arrays.pieces;
  tree.counts = arrays.counts;
  return tree;
}

const workspace = changetype<Workspace>(0);
let scratchStart: usize = 0;
let scratchEnd: usize = 0;

@global @unmanaged @final class Scratch<Contents> {
  take(): Contents {
    useHeap(scratchStart, scratchEnd);
    return instantiate<Contents>();
  }
}

function enterPhase(from: usize, to: usize): void {
  scratchStart = from;
  scratchEnd = to;
  readStep();
}

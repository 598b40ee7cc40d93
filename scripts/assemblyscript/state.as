// The part of `State` that compiled code sees. Its tables are wherever the host has lodged them.
import { Vec } from './math/vec';

@global @unmanaged @final class Settings {
  substeps: f64;
  unitsPerMeter: f64;
}

@global @unmanaged @final class State {
  time: f64;
  dt: f64;
  work: f64;
  gravity: Vec = new Vec();
  settings: Settings = new Settings();
  @inline get space(): Space { return changetype<Space>(0); }
  @inline get bodies(): Bodies { return changetype<Bodies>(0); }
  @inline get shapes(): Shapes { return changetype<Shapes>(0); }
  @inline get pairs(): Pairs { return changetype<Pairs>(0); }
  @inline get contacts(): Contacts { return changetype<Contacts>(0); }
  @inline get joints(): Joints { return changetype<Joints>(0); }
  @inline get parts(): Parts { return changetype<Parts>(0); }
  @inline get movingTree(): BoxTree { return bindTree(movingTree, changetype<MovingTree>(0)); }
  @inline get staticTree(): BoxTree { return bindTree(staticTree, changetype<StaticTree>(0)); }
  @inline get pairIndex(): PairIndex { return changetype<PairIndex>(0); }
  @inline get contactLayout(): ContactLayout { return changetype<ContactLayout>(0); }
}

@global @inline function defaultRulesOf(settings: Settings): i32 {
  return <i32>changetype<Work>(0).numbers[STEP_LAYOUT.rules];
}

const state = new State();

function readStep(): void {
  const numbers = changetype<Work>(0).numbers;
  state.time = numbers[STEP_LAYOUT.time];
  state.dt = numbers[STEP_LAYOUT.dt];
  state.settings.substeps = numbers[STEP_LAYOUT.leastSubsteps];
  state.settings.unitsPerMeter = numbers[STEP_LAYOUT.unitsPerMeter];
  state.gravity.x = numbers[STEP_LAYOUT.gravity];
  state.gravity.y = numbers[STEP_LAYOUT.gravity + 1];
  state.gravity.z = numbers[STEP_LAYOUT.gravity + 2];
}

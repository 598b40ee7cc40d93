/** The objects at the top of a module's files are made as it is instantiated, in a room of fixed size. */
import { FLOAT_BYTES, ROOMS } from '../../src/solvers/fast/memory/layouts.ts';

/** Enough for the header, in which the rooms lie. */
const PAGES = 2;

/** Returns the module, having tried that they fit. */
export function checkRoom(name: keyof typeof ROOMS, bytes: Uint8Array): Uint8Array {
  const module = new WebAssembly.Module(bytes as BufferSource);
  const [, start, end] = ROOMS[name];
  const giveUp = (): never => {
    throw new Error(`The scratch objects of the module "${name}" outgrow their room. Widen it in memory/layouts.ts.`);
  };
  const host: WebAssembly.ModuleImports = {};
  for (const imported of WebAssembly.Module.imports(module)) host[imported.name] = giveUp;
  Object.assign(host, { roomStart: FLOAT_BYTES * start, roomEnd: FLOAT_BYTES * end });
  new WebAssembly.Instance(module, {
    env: { memory: new WebAssembly.Memory({ initial: PAGES, maximum: PAGES }) },
    host,
  });
  return bytes;
}

/** Opens a .gltf or .glb, and reads those of its accessors that are asked for. */
import { Accessor, GLB_BUFFER, type GLTF, type JSONDocument, PlatformIO } from '@gltf-transform/core';
import { type Files, within, withinAsync } from '../formats/files.ts';
import { itemOf, parse } from '../formats/parse.ts';
import { decode } from '../scene/decode.ts';
import { type Gltf, gltf } from './schema.ts';

type Bytes = Uint8Array<ArrayBuffer>;

/** The extensions that a file may require: those that are read, and those that bear only on its looks. */
const KNOWN =
  /^(KHR_(physics_rigid_bodies|implicit_shapes|mesh_quantization)|EXT_mesh_gpu_instancing|(EXT|KHR)_meshopt_compression)$|^\w+?_(materials?|textures?|lights|xmp|animation|audio|interactivity|node_(visibility|selectability|hoverability))(_|$)/;

/** It is given the document, and nothing for any file that the document names: textures are never read. */
class Container extends PlatformIO {
  bytes = new Uint8Array();

  protected async readURI(uri: string): Promise<never> {
    return (uri === '' ? this.bytes : new Uint8Array()) as never;
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}

async function open(bytes: Uint8Array): Promise<JSONDocument> {
  if (bytes.length === 0) throw new SyntaxError('The glTF file is empty.');
  const isBinary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
  if (isBinary) return withinAsync('The .glb is damaged', Object.assign(new Container(), { bytes }).readAsJSON(''));
  return { json: within('The file is not glTF', () => JSON.parse(decode(bytes))), resources: {} };
}

function slice(bytes: Uint8Array, offset: number, length: number, name: string): Bytes {
  if (offset + length <= bytes.length) return bytes.subarray(offset, offset + length) as Bytes;
  throw new RangeError(`${name} has ${bytes.length} bytes, but ${offset + length} are needed.`);
}

function once<Value>(known: Map<number, Value>, key: number, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

export class Asset {
  readonly json: Gltf;
  /** What the world cannot hold of it. */
  readonly warnings = new Set<string>();
  readonly #files: Files;
  readonly #resources: JSONDocument['resources'];
  readonly #buffers = new Map<number, Promise<Uint8Array>>();
  readonly #views = new Map<number, Promise<Bytes>>();
  readonly #accessors = new Map<number, Promise<Accessor>>();

  private constructor(files: Files, { json, resources }: JSONDocument) {
    this.json = parse(gltf, json);
    this.#files = files;
    this.#resources = resources;
    const unknown = this.json.extensionsRequired.find((name) => !KNOWN.test(name));
    if (unknown) throw new RangeError(`The file needs ${unknown}, which is not supported. Export it without that.`);
  }

  static async open(files: Files): Promise<Asset> {
    return new Asset(files, await open(files.main));
  }

  #buffer(at: number): Promise<Uint8Array> {
    return once(this.#buffers, at, async () => {
      const { uri = GLB_BUFFER } = itemOf(this.json.buffers, at, 'buffers');
      if (Object.hasOwn(this.#resources, uri) && this.#resources[uri].length > 0) return this.#resources[uri];
      if (uri === GLB_BUFFER) throw new RangeError(`buffers[${at}] has neither a uri nor a chunk of a .glb.`);
      if (!/^data:/i.test(uri)) return this.#files.read(uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent));
      return new Uint8Array(await (await withinAsync(`buffers[${at}].uri`, fetch(uri))).arrayBuffer());
    });
  }

  #view(at: number): Promise<Bytes> {
    return once(this.#views, at, async () => {
      const view = itemOf(this.json.bufferViews, at, 'bufferViews');
      const packed = view.extensions.EXT_meshopt_compression ?? view.extensions.KHR_meshopt_compression;
      const { buffer, byteOffset, byteLength } = packed ?? view;
      const name = this.json.buffers[buffer]?.uri?.slice(0, 60) ?? `buffers[${buffer}]`;
      const bytes = slice(await this.#buffer(buffer), byteOffset, byteLength, name);
      if (!packed) return bytes;
      const { count, byteStride, mode, filter } = packed;
      this.#files.countUnpacked(count * byteStride);
      const { MeshoptDecoder } = await import('meshoptimizer/decoder');
      return (await MeshoptDecoder.decodeGltfBufferAsync(count, byteStride, bytes, mode, filter)) as Bytes;
    });
  }

  /** The library reads it as a document of its own, once each range that it names is known to be there. */
  async #read(at: number): Promise<Accessor> {
    const own = structuredClone(itemOf(this.json.accessors, at, 'accessors'));
    const [{ sparse, count }, width] = [own, Accessor.getElementSize(own.type)];
    const json = { asset: { version: '2.0' }, accessors: [own], bufferViews: [], buffers: [] };
    const document: JSONDocument = { json, resources: {} };
    const take = async (
      user: { bufferView?: number; byteOffset: number },
      size: number,
      items: number,
    ): Promise<void> => {
      if (user.bufferView === undefined) return;
      const bytes = await this.#view(user.bufferView);
      const { byteStride } = this.json.bufferViews[user.bufferView];
      slice(bytes, user.byteOffset, (byteStride ?? size) * (items - 1) + size, `bufferViews[${user.bufferView}]`);
      const buffer =
        (json.buffers as GLTF.IBuffer[]).push({ uri: `${json.buffers.length}.bin`, byteLength: bytes.length }) - 1;
      (json.bufferViews as GLTF.IBufferView[]).push({ buffer, byteLength: bytes.length, byteStride });
      document.resources[`${buffer}.bin`] = bytes;
      user.bufferView = buffer;
    };
    const size = width * Accessor.getComponentSize(own.componentType);
    this.#files.countUnpacked(size * count);
    await take(own, size, count);
    if (sparse) {
      await take(sparse.indices, Accessor.getComponentSize(sparse.indices.componentType), sparse.count);
      await take(sparse.values, size, sparse.count);
    }
    return (await new Container().readJSON(document)).getRoot().listAccessors()[0];
  }

  /** An accessor's elements one after another, scaled if they are normalised. */
  async numbers(at: number, width: number): Promise<Float64Array> {
    const accessor = await once(this.#accessors, at, () => withinAsync(`accessors[${at}]`, this.#read(at)));
    if (accessor.getElementSize() !== width)
      throw new RangeError(`accessors[${at}] must have ${width} numbers to an element, but is ${accessor.getType()}.`);
    const [numbers, element] = [new Float64Array(width * accessor.getCount()), new Array<number>(width)];
    for (let i = 0; i < accessor.getCount(); i++) numbers.set(accessor.getElement(i, element), width * i);
    if (!numbers.every(Number.isFinite)) throw new RangeError(`accessors[${at}] holds a number that is not finite.`);
    return numbers;
  }
}

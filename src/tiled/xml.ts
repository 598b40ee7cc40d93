/** Rewrites Tiled's XML in the form of its JSON, so that one reader serves both. Numbers stay text. */
import { XMLParser, XMLValidator } from 'fast-xml-parser';

type Data = Record<string, unknown>;

interface Element {
  readonly name: string;
  readonly attributes: Record<string, string>;
  readonly children: Element[];
  readonly text: string;
}

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ...['objectgroup', 'group', 'imagelayer'].map((name) => [name, name] as const),
]);

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  htmlEntities: true,
});

const elementsOf = (nodes: Data[]): Element[] =>
  nodes.flatMap(({ ':@': attributes = {}, ...rest }) =>
    Object.entries(rest).flatMap(([name, inner]) => {
      if (!Array.isArray(inner)) return [];
      const text = inner.map((node) => node['#text'] ?? '').join('');
      return { name, attributes: attributes as Element['attributes'], children: elementsOf(inner), text };
    }),
  );

const all = ({ children }: Element, name: string): Element[] => children.filter((child) => child.name === name);

const propertiesOf = (element: Element): Data[] =>
  all(element, 'properties')
    .flatMap((list) => all(list, 'property'))
    .map((property) => {
      const { name, type, value = property.text } = property.attributes;
      if (type === 'class')
        return { name, value: Object.fromEntries(propertiesOf(property).map((own) => [own.name, own.value])) };
      return {
        name,
        value: type === 'bool' ? value === 'true' : /^(int|float|object)$/.test(type) ? Number(value) : value,
      };
    });

const common = (element: Element): Data => ({ ...element.attributes, properties: propertiesOf(element) });

function objectOf(element: Element): Data {
  const kinds = element.children.flatMap(({ name, attributes: { points = '' } }): [string, unknown][] => {
    if (name !== 'polygon' && name !== 'polyline')
      return /^(ellipse|capsule|point|text)$/.test(name) ? [[name, true]] : [];
    return [
      [
        name,
        points
          .trim()
          .split(/\s+/)
          .map((pair) => ({ x: pair.split(',')[0], y: pair.split(',')[1] })),
      ],
    ];
  });
  return { ...common(element), ...Object.fromEntries(kinds) };
}

function tilesOf(element: Element, encoding?: string): unknown {
  if (encoding === 'csv')
    return element.text.split(',').filter((cell, i, cells) => cell.trim() !== '' || i < cells.length - 1);
  return encoding ? element.text : all(element, 'tile').map(({ attributes }) => attributes.gid ?? 0);
}

function layerOf(element: Element): Data {
  const [data] = all(element, 'data');
  const { encoding, compression } = data?.attributes ?? {};
  const chunks = data
    ? all(data, 'chunk').map((chunk) => ({ ...chunk.attributes, data: tilesOf(chunk, encoding) }))
    : [];
  return {
    ...common(element),
    type: LAYER_TYPES.get(element.name),
    ...{ encoding, compression, layers: layersOf(element), objects: all(element, 'object').map(objectOf) },
    ...(chunks.length > 0 ? { chunks } : { data: data && tilesOf(data, encoding) }),
  };
}

const layersOf = ({ children }: Element): Data[] => children.filter(({ name }) => LAYER_TYPES.has(name)).map(layerOf);

function tileOf(element: Element): Data {
  const { width: imagewidth, height: imageheight } = all(element, 'image')[0]?.attributes ?? {};
  return { ...common(element), imagewidth, imageheight, objectgroup: all(element, 'objectgroup').map(layerOf)[0] };
}

const tilesetOf = (element: Element): Data => ({
  ...common(element),
  tileoffset: all(element, 'tileoffset')[0]?.attributes,
  tiles: all(element, 'tile').map(tileOf),
});

export function fromXml(text: string, kind: 'map' | 'tileset' | 'template'): Data {
  const verdict = XMLValidator.validate(text);
  if (verdict !== true) throw new SyntaxError(`Line ${verdict.err.line}: ${verdict.err.msg.slice(0, 200)}`);
  const [root] = elementsOf(parser.parse(text));
  if (root?.name !== kind) throw new SyntaxError(`The file must be a <${kind}> of Tiled, but is a <${root?.name}>.`);
  const tilesets = all(root, 'tileset').map(tilesetOf);
  if (kind === 'template') return { tileset: tilesets[0], object: all(root, 'object').map(objectOf)[0] };
  return kind === 'map' ? { ...common(root), tilesets, layers: layersOf(root) } : tilesetOf(root);
}

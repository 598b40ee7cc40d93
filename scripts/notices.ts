import { readdirSync, readFileSync } from 'node:fs';

/** The licences of the libraries that are bundled into a chunk. */
export function notices(moduleIds: readonly string[]): string {
  const libraries = new Set(
    moduleIds.flatMap((id) => /.*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(id)?.[1] ?? []),
  );
  return Array.from(libraries, (name) => {
    const [licence] = readdirSync(`node_modules/${name}`).filter((file) => file.startsWith('LICENSE'));
    const read = (file: string): string => readFileSync(`node_modules/${name}/${file}`, 'utf8');
    const terms = licence ? read(licence) : `Licence: ${JSON.parse(read('package.json')).license}\n`;
    return `/*! Includes ${name}.\n\n${terms}*/`;
  }).join('\n');
}

// Puts the pages in the README's order, and names each by its heading, and each module as it is imported.
import { readFileSync } from 'node:fs';
import { Converter, ReflectionKind } from 'typedoc';

const readme = readFileSync(new URL('../README.md', import.meta.url), 'utf8');
const contents = readme.slice(readme.indexOf('## Manual'));

/** Where the README's table links to a page, which is still named after its file. Anything else comes last. */
function place({ name }) {
  const index = contents.indexOf(`(${name}.md)`);
  return index < 0 ? contents.length : index;
}

export function load({ converter }) {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const list of [project.documents, project.childrenIncludingDocuments])
      list.sort((a, b) => place(a) - place(b));
    for (const page of project.getReflectionsByKind(ReflectionKind.Document))
      page.name = /^# (.*)/.exec(page.content[0]?.text)?.[1] ?? page.name;
    for (const entry of project.getReflectionsByKind(ReflectionKind.Module)) entry.name = `kuula/${entry.name}`;
  });
}

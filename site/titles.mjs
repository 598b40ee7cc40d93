// Names each page by its heading, and each module as it is imported.
import { Converter, ReflectionKind } from 'typedoc';

export function load({ converter }) {
  converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const page of project.getReflectionsByKind(ReflectionKind.Document))
      page.name = /^# (.*)/.exec(page.content[0]?.text)?.[1] ?? page.name;
    for (const entry of project.getReflectionsByKind(ReflectionKind.Module)) entry.name = `kuula/${entry.name}`;
  });
}

export const DASH = '–';

/** Three significant digits, or a dash. */
export function figure(value: number | undefined): string {
  if (value === undefined) return DASH;
  if (Math.abs(value) >= 1000) return Math.round(value).toLocaleString('en');
  return Math.abs(value) >= 0.001 ? value.toPrecision(3) : value.toFixed(4);
}

/** A Markdown table, padded so that it also reads well in a terminal. */
export function table(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) =>
    Math.max(3, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const line = (cells: string[]): string => {
    const padded = widths.map((width, column) => (cells[column] ?? '')[column === 0 ? 'padEnd' : 'padStart'](width));
    return `| ${padded.join(' | ')} |`;
  };
  const rule = widths.map((width, column) => (column === 0 ? '-' : ':').padStart(width, '-'));
  return [header, rule, ...rows].map(line).join('\n');
}

/** Joins the parts of a report that are not empty. */
export function paragraphs(...parts: string[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** Why each dash is there: one line for each engine and reason. */
export function reasons(failures: { engine: string; subject: string; reason: string }[]): string {
  const subjects = new Map<string, Set<string>>();
  for (const { engine, subject, reason } of failures) {
    const key = `${engine}: ${reason}`;
    subjects.set(key, (subjects.get(key) ?? new Set()).add(subject));
  }
  return [...subjects]
    .map(([key, names]) => `- ${key} (${names.size > 6 ? `${names.size} rows` : [...names].join('; ')})`)
    .join('\n');
}

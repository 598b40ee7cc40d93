/** With `--checked`, the build gives compiled code that traps on an index out of range. It is for tests only. */
export const build = { checked: process.argv.includes('--checked') };

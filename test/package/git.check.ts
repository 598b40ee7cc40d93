import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { run } from './project.ts';
import { testInstalled } from './uses.ts';

/** Makes a repository of the working tree, so that changes are checked before they are committed. */
function commit(folder) {
  const settings = ['user.name=Kuula', 'user.email=', 'commit.gpgSign=false'].flatMap((setting) => ['-c', setting]);
  const git = (...args) => run('.', 'git', ...settings, `--git-dir=${join(folder, '.git')}`, '--work-tree=.', ...args);
  run(folder, 'git', 'init');
  git('add', '--all');
  git('commit', '--message', 'The working tree');
  return `git+${pathToFileURL(folder)}`;
}

testInstalled(commit);

test('the lock file, from which a git URL is built, names no registry', () => {
  expect(readFileSync('package-lock.json', 'utf8')).not.toContain('"resolved"');
});

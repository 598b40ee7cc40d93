import { join } from 'node:path';
import { testExamples } from './examples.ts';
import { run } from './project.ts';
import { testInstalled } from './uses.ts';

const pack = (folder) => join(folder, run('.', 'npm', 'pack', '--silent', '--pack-destination', folder).trim());

testExamples(testInstalled(pack));

import { report } from './report.js';

report(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }));

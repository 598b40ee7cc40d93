import { isMainThread, parentPort, Worker } from 'node:worker_threads';

if (isMainThread) new Worker(new URL(import.meta.url)).on('message', (result) => console.log(JSON.stringify(result)));
else parentPort.postMessage((await import('./result.js')).result);

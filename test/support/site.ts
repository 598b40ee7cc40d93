import { preview } from 'vite';

/** Serves a folder's files as they are, on the loopback address. */
export async function serveFolder(folder, headers = {}) {
  const server = await preview({
    root: folder,
    configFile: false,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, headers },
  });
  return { address: `http://127.0.0.1:${server.httpServer.address().port}`, close: () => server.close() };
}

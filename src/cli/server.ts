import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { HEADERS } from './headers';

export interface AppServer {
  readonly url: string;
  close(): void;
}

/** Serves a folder to this machine only. Port 0 takes any free port. */
export async function serveFolder(folder: string, port = 0): Promise<AppServer> {
  const files = sirv(folder, { dev: true, etag: true });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(HEADERS)));
    files(request, response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${port} is in use. Choose another with --port.`);
  });
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  };
}

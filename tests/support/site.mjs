// A loopback web server for one test file: pages made on the spot, and the built package under /dist/.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve } from 'node:path';
import { brotliCompressSync } from 'node:zlib';

export const ROOT = join(import.meta.dirname, '../..');
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');
export const DIST = process.env.WEBMCP_DIST ?? join(ROOT, 'npm/dist');
export const SCRIPT_TAG = '<script src="/dist/webmcp.js"></script>';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * `folders` maps a first path segment to a folder to serve there.
 * `origin` and `otherOrigin` are two sites that reach the same server.
 */
export async function serve(folders = {}, { compress = false } = {}) {
  const compressed = new Map();
  const routes = new Map();
  const requests = [];
  const served = { dist: DIST, ...folders };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    requests.push(pathname);
    if (routes.has(pathname)) return routes.get(pathname)(request, response);
    const [, first, ...rest] = pathname.replace(/\/$/, '/index.html').split('/');
    const file = served[first] && (await readFile(join(served[first], ...rest)).catch(() => null));
    if (!file) return response.writeHead(pathname === '/favicon.ico' ? 204 : 404).end();
    if (compress) {
      response.setHeader('content-encoding', 'br');
      if (!compressed.has(pathname)) compressed.set(pathname, brotliCompressSync(file));
    }
    response.writeHead(200, { 'content-type': TYPES[extname(rest.at(-1))] ?? 'text/plain', 'access-control-allow-origin': '*' });
    response.end(compressed.get(pathname) ?? file);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address();
  const origin = `http://127.0.0.1:${port}`;

  /** Serves `body` at `path`, and returns its URL. */
  function file(path, body, headers = {}) {
    routes.set(path, (_, response) => response.writeHead(200, { 'content-type': TYPES[extname(path)], ...headers }).end(body));
    return origin + path;
  }

  let pages = 0;
  return {
    origin,
    otherOrigin: `http://localhost:${port}`,
    routes,
    requests,
    file,
    /** Serves `html` at a new path, and returns its URL. */
    page: (html, headers) => file(`/page-${pages++}.html`, `<!doctype html>${html}`, headers),
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

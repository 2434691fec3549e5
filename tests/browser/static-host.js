// The plainest of static hosts, on loopback: a folder under a sub-path, with no special header.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const PATH = "/club/kansosen/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

/**
 * The host's `folder` and `headers` may be changed. `asked` lists each file that it was asked for, and `meddle` may
 * answer in its place, by giving `true`.
 */
export async function staticHost(folder, port = 0) {
  const host = { folder, headers: {}, asked: [], meddle: () => false };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.slice(PATH.length) || "index.html";
    const content =
      pathname.startsWith(PATH) && (await readFile(join(host.folder, name)).catch(() => null));
    if (!content) return void response.writeHead(404).end();
    host.asked.push(name);
    response.setHeaders(new Map(Object.entries(host.headers)));
    response.setHeader("content-type", TYPES[extname(name)] ?? "application/octet-stream");
    if (!host.meddle(name, response, content)) response.end(content);
  });
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
  const kill = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  const own = String(server.address().port);
  return Object.assign(host, { link: `http://127.0.0.1:${own}${PATH}`, port: own, kill });
}

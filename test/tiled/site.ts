// A real HTTP server on this machine, whose answers a test can hold back.
import { createServer } from 'node:http';

export async function startSite(files) {
  const site = { files, requests: [], held: [], isHolding: false };
  const server = createServer((request, response) => {
    const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'x-token', connection: 'close' };
    if (request.method === 'OPTIONS') return void response.writeHead(204, cors).end();
    const path = decodeURIComponent(request.url.split('?')[0]).slice(1);
    const body = site.files[path];
    site.requests.push({ path, token: request.headers['x-token'] });
    const answer = () =>
      body === null ? response.destroy() : response.writeHead(body === undefined ? 404 : 200, cors).end(body);
    if (site.isHolding) site.held.push(answer);
    else answer();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return Object.assign(site, {
    url: `http://127.0.0.1:${server.address().port}/`,
    paths: () => site.requests.map(({ path }) => path),
    close() {
      server.closeAllConnections();
      server.close();
    },
  });
}

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));

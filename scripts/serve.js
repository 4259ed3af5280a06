const { createServer } = require('node:http');

/** Serves on localhost whatever `find(path)` returns, and 404 for `undefined`. */
exports.serve = async function (find, headers = {}) {
  const types = {
    html: 'text/html',
    js: 'text/javascript',
    mjs: 'text/javascript',
    css: 'text/css',
    svg: 'image/svg+xml',
    png: 'image/png',
  };
  const requests = [];
  const server = createServer((request, response) => {
    const path = decodeURIComponent(request.url.split('?')[0]).replace(/\/$/, '/index.html').slice(1);
    requests.push(path);
    const body = find(path);
    const status = body !== undefined ? 200 : path === 'favicon.ico' ? 204 : 404;
    response.writeHead(status, {
      'content-type': types[path.split('.').pop()] ?? 'text/plain',
      'access-control-allow-origin': '*',
      ...headers,
    });
    response.end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    requests,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
};

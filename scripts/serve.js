import { startDevServer } from '@web/dev-server';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { sourceConfig } from './source-plugins.js';

/** Listens on loopback only. Port 0 takes a free one. */
export async function listen(handler, port = 0) {
  const server = createServer(handler).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    server,
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Serves the checkout with TypeScript compiled on request. `pages` maps more paths to HTML. */
export async function serveSource({ port, pages = {} } = {}) {
  const config = sourceConfig();
  config.plugins.push({ name: 'pages', serve: ({ path }) => pages[path] });
  const source = await startDevServer({
    config: { ...config, middlewareMode: true, injectWebSocket: false },
    readCliArgs: false,
    readFileConfig: false,
    logStartMessage: false,
    autoExitProcess: false,
  });
  const { url, close } = await listen(source.koaApp.callback(), port);
  return {
    url,
    async close() {
      close();
      await source.stop();
    },
  };
}

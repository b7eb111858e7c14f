import { serveSource } from './serve.js';

const { url } = await serveSource({ port: Number(process.env.PORT ?? 0) });
console.log(`The demo, live from the source: ${url}/demo/`);

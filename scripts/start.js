import { cmsHandler } from '../demo/cms/server.js';
import { listen } from './serve.js';

const handler = cmsHandler('site', '/cms/level.json');
const port = Number(process.env.PORT ?? 8000);
const { url } = await listen(handler, port).catch((error) => {
  if (error.code !== 'EADDRINUSE') throw error;
  console.log(`Port ${port} is taken.`);
  return listen(handler);
});
console.log(`The demo is at ${url}/ (Ctrl+C stops it).`);

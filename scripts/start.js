import { siteHandler } from '../demo/cms/server.js';
import { listen } from './serve.js';

const port = Number(process.env.PORT ?? 8000);
const { url } = await listen(siteHandler('site'), port).catch((error) => {
  if (error.code !== 'EADDRINUSE') throw error;
  console.log(`Port ${port} is taken.`);
  return listen(siteHandler('site'));
});
console.log(`The demo is at ${url}/ (Ctrl+C stops it).`);

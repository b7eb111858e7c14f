import type { AssetProvider } from '../core/index.js';
import { API } from './protocol.js';

export const PROJECT_URL = `${API}data.json`;

/** Rejects with the server's own words if it turns the request down. */
export async function request(method: string, url: string, body?: BodyInit): Promise<Response> {
  const response = await fetch(url, { method, body });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const post = (route: string, body?: object): Promise<Response> =>
  request('POST', API + route, JSON.stringify(body));

const urlOf = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

export const assetProvider: AssetProvider = {
  list: async () => (await request('GET', `${API}assets`)).json(),
  write: (path, file) => request('PUT', urlOf(path), file),
  rename: (from, to) => post('rename', { from, to }),
  remove: (path) => request('DELETE', urlOf(path)),
};

import { ProjectError } from '../../core/project-error.js';
import { viewerStrings as strings } from '../strings/viewer.js';

/** A viewer never saves, so unlike the editor it may take what the browser has cached or preloaded. */
export async function fetchText(url: string, init: RequestInit): Promise<string> {
  const unreachable = (cause: unknown): never => {
    throw new ProjectError('viewer.network', { url }, { cause, strings });
  };
  const response = await fetch(url, init).catch(unreachable);
  if (response.ok) return response.text().catch(unreachable);
  throw new ProjectError('viewer.http', { url, status: response.status }, { strings });
}

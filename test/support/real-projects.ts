export type RealProject = 'gmtk-jam-2026' | 'ludum-dare-57' | 'ludum-dare-58';

/** `describe` for tests on the real games, which are skipped unless REAL_PROJECTS is set. */
export const describeReal = (globalThis as { REAL_PROJECTS?: boolean }).REAL_PROJECTS
  ? describe
  : describe.skip;

/** The address of a file or folder in a game, such as `assets/`. */
export const realUrl = (project: RealProject, path = 'data.json') =>
  new URL(`/real-projects/${project}/${path}`, location.href).href;

export async function realText(project: RealProject, path?: string) {
  const response = await fetch(realUrl(project, path));
  if (!response.ok) throw new Error(`REAL_PROJECTS lacks ${response.url}`);
  return response.text();
}

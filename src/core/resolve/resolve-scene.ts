import { cloneJson } from '../model/json.js';
import type { Project } from '../model/project.js';
import { displayName, storedId } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import { builtComponents } from './build.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from './matrix.js';

export interface ResolvedActor {
  id: string;
  name: string;
  templateId?: string;
  /** Each config as stored, with no defaults filled in. */
  components: Record<string, object>;
  worldMatrix: [a: number, b: number, c: number, d: number, x: number, y: number];
  children: ResolvedActor[];
}

/** A scene's root actors as the engine builds them: plain data that is the caller's to keep. */
export function resolveScene(project: Project, sceneId: string): ResolvedActor[] {
  if (!project.scenes.has(sceneId)) throw new ProjectError('refused.noScene', { id: sceneId });
  const tree = project.tree(sceneId);

  const resolveChildren = (parentId: string | null, parentMatrix: Matrix): ResolvedActor[] =>
    tree.children(parentId).map((record) => {
      const built = builtComponents(project, sceneId, record);
      const matrix = multiply(parentMatrix, localMatrix(built.get('Transform')));
      return {
        id: storedId(record),
        name: displayName(record),
        ...(record.templateId && { templateId: record.templateId }),
        components: Object.fromEntries(
          Array.from(built, ([name, config]) => [name, cloneJson(config)]),
        ),
        worldMatrix: [...matrix],
        children: resolveChildren(record.id, matrix),
      };
    });

  return resolveChildren(null, IDENTITY);
}

import type { ProjectHost } from '../../core/extensions/project-host.js';
import type { Project } from '../../core/model/project.js';
import type { Scope } from '../../core/model/target.js';
import { IDENTITY, localMatrix, multiply, type Matrix } from '../../core/resolve/matrix.js';
import { SceneResolver } from '../../core/resolve/scene-resolver.js';
import { BranchPicture } from './branch-picture.js';

/** A template's branch with its root at the origin, as it is now. */
export class TemplatePicture extends BranchPicture {
  /** `parent` turns and scales it as a parent actor would. `from` names another tree to find `id` in. */
  constructor(
    host: ProjectHost,
    id: string,
    parent: Matrix = IDENTITY,
    { project, scope }: { project: Project; scope: Scope } = { project: host.project, scope: null },
  ) {
    const source = new SceneResolver(project, scope);
    super(host, source, id, (root) => {
      const [a, b, c, d] = multiply(parent, localMatrix(source.component(root, 'Transform')));
      return [a, b, c, d, 0, 0];
    });
  }
}

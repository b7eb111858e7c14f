import type { ProjectHost } from '../../core/extensions/project-host.js';
import { PosedSource } from '../../core/resolve/posed-source.js';
import type { SceneSource } from '../../core/resolve/scene-source.js';
import { Poses } from '../poses.js';
import { BranchPicture } from '../scene/branch-picture.js';
import type { Surface } from './surface.js';

const GHOST_OPACITY = 0.25;

export function paintPoseGhosts(surface: Surface, host: ProjectHost, source?: SceneSource): void {
  for (const { ghosts = [] } of host.service(Poses).on(source)) {
    for (const { id, pose } of ghosts) {
      const picture = new BranchPicture(
        host,
        new PosedSource(source!, (each) => pose.get(each)),
        id,
      );
      picture.paint(surface, GHOST_OPACITY);
      picture.destroy();
      surface.blend(1);
    }
  }
}

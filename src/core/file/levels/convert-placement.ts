import type { Json } from '../../model/json.js';
import { withEntry } from '../../model/linked-entries.js';
import type { Project } from '../../model/project.js';
import { findEntry, type Config } from '../../model/record.js';
import type { Scope } from '../../model/target.js';
import { builtComponent } from '../../resolve/build.js';
import {
  decompose,
  IDENTITY,
  invert,
  localMatrix,
  multiply,
  numberOr,
  placementOf,
  type Matrix,
  type Placement,
} from '../../resolve/matrix.js';

/** Counts one more conversion of a kind, for the report. */
export type Tally = (kind: string) => void;

/** The old engine had no matrices: a parent never turned or stretched a child's offset. */
function oldWorld(parent: Placement, transform: Config): Placement {
  const local = placementOf(transform);
  return {
    offsetX: parent.offsetX + local.offsetX,
    offsetY: parent.offsetY + local.offsetY,
    rotation: parent.rotation + local.rotation,
    scaleX: parent.scaleX * (local.scaleX || 1),
    scaleY: parent.scaleY * (local.scaleY || 1),
  };
}

/** Writes what today's engine needs to show each actor and spawn where the old one did. */
export function placeAsBefore(project: Project, cameraIds: readonly Json[], tally: Tally): void {
  const original = project.clone();

  const visit = (scope: Scope, parentId: string | null, old: Placement, matrix: Matrix): void => {
    const tree = project.tree(scope);
    for (const record of original.tree(scope).children(parentId)) {
      const read = (name: string): Config | undefined =>
        builtComponent(original, scope, record, name);
      const write = (kind: string, name: string, config: Config): void => {
        const current = tree.get(record.id)!;
        const entry = { ...findEntry(current.components, name), name, config };
        tree.write(record.id, {
          ...current,
          components: withEntry(current.components, name, entry),
        });
        tally(kind);
      };
      const [transform, sprite, camera] = ['Transform', 'Sprite', 'Camera'].map(read);
      if (camera && camera.current === undefined && cameraIds.includes(record.id)) {
        write('cameras', 'Camera', { ...camera, current: true });
      }
      if (!transform) {
        if (sprite && scope !== null) write('hidden', 'Sprite', { ...sprite, disabled: true });
        visit(scope, record.id, old, matrix);
        continue;
      }

      const world = oldWorld(old, transform);
      const turn = numberOr(sprite?.rotation, 0);
      if (turn) tally('turned');
      const wanted = localMatrix({ ...world, rotation: world.rotation + turn });
      const local = decompose(multiply(invert(matrix) ?? IDENTITY, wanted), placementOf(transform));
      // An instance may get what it needs from its template, which was converted first.
      const built = builtComponent(project, scope, record, 'Transform')!;
      if (Object.entries(local).some(([field, value]) => built[field] !== value)) {
        write('transforms', 'Transform', { ...transform, ...local });
      }
      visit(scope, record.id, world, multiply(matrix, localMatrix(local)));
    }
  };
  for (const scope of [null, ...project.sceneIds])
    visit(scope, null, placementOf(undefined), IDENTITY);
}

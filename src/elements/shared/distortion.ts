import type { Editor } from '../../core/editor/editor.js';
import { displayName } from '../../core/model/record.js';
import { idOf, type Target } from '../../core/model/target.js';
import type { Matrix } from '../../core/resolve/matrix.js';

const TOLERANCE = 1e-6;

/** Rotation, scale and skew, whatever the position. */
function hasSameShape(before: Matrix, after: Matrix): boolean {
  const size = Math.hypot(...before.slice(0, 4));
  return [0, 1, 2, 3].every((at) => Math.abs(before[at]! - after[at]!) <= size * TOLERANCE);
}

/** A template that moves to another branch keeps its local values, and so is never distorted. */
function branchOf({ project }: Editor, target: Target): string | undefined {
  return 'template' in target ? project.templates.rootOf(project.get(target)!).id : undefined;
}

/**
 * Call it before the targets get another parent, and call its result with the moved ones. It tells
 * the user of any whose shape changed, as it must where keeping it would take a skew.
 */
export function watchDistortion(
  editor: Editor,
  targets: Iterable<Target>,
): (moved: readonly Target[]) => void {
  const before = new Map<string, { matrix: Matrix; branch: string | undefined }>();
  for (const target of targets) {
    if (!editor.project.get(target)) continue;
    const branch = branchOf(editor, target);
    before.set(idOf(target), { matrix: editor.worldMatrix(target), branch });
  }
  return (moved) => {
    const distorted = moved.filter((target) => {
      const was = before.get(idOf(target));
      if (!was || !editor.project.get(target)) return false;
      const isComparable = was.branch === branchOf(editor, target);
      return isComparable && !hasSameShape(was.matrix, editor.worldMatrix(target));
    });
    if (!distorted.length) return;
    const name = displayName(editor.project.get(distorted[0]!)!);
    editor.notify({ key: 'action.distorted', params: { name, count: distorted.length } });
  };
}

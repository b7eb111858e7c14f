import type { Config, Editor } from '../../../core/index.js';
import type { Pose } from './geometry.js';
import { entryOf } from './records.js';
import type { Made } from './stored.js';

// dacha turns a collider with its actor's x axis and never mirrors it, so an instance must.

const isMirrored = ({ scaleX, scaleY }: Partial<Pose>): boolean =>
  Number(scaleX) * Number(scaleY) < 0;

/** What an instance in a pose overrides of its template's collider. */
export function mirrorOverride(collider: Config | undefined, pose: Pose): Record<string, Config> {
  const offsetY = collider?.offsetY;
  return offsetY && isMirrored(pose) ? { Collider: { offsetY: -offsetY } } : {};
}

/** Runs an edit that takes a template from one state to another, and has mirrored instances follow. */
export function keepingMirrors(
  editor: Editor,
  templateId: string,
  states: readonly [base: Made | undefined, next: Made],
  edit: () => void,
): void {
  const { project } = editor;
  const [was, now] = states.map((made) => Number(made?.components.Collider?.offsetY ?? 0));
  const instances =
    was === now || !project.templates.has(templateId) ? [] : editor.usages(templateId);
  const mirrored = instances.filter((target) => {
    const [transform, collider] = ['Transform', 'Collider'].map((it) =>
      entryOf(project.get(target), it),
    );
    const isAsImported = !collider || (collider.own && collider.config?.offsetY === 0 - was!);
    return isAsImported && isMirrored(transform?.config ?? {});
  });
  for (const target of mirrored) {
    if (!entryOf(project.get(target), 'Collider')?.own?.includes('offsetY')) continue;
    editor.revert({ kind: 'field', target, component: 'Collider', field: 'offsetY' });
  }
  edit();
  const offsetY = entryOf(project.templates.get(templateId), 'Collider')?.config?.offsetY;
  for (const target of offsetY ? mirrored : [])
    editor.setField(target, 'Collider', 'offsetY', -offsetY!);
}

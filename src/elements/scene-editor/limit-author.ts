import type { Editor } from '../../core/editor/editor.js';
import { EDIT_KINDS, type EditKind } from '../../core/rights/author-rights.js';
import { guardRights } from '../../core/rights/enforce.js';

/** The actions that could only ever be refused without each right. */
const ACTIONS: Partial<Record<EditKind, readonly string[]>> = {
  create: ['new-actor', 'new-child', 'group'],
  rename: ['rename'],
  replace: ['replace-template', 'unpack'],
  scenes: ['new-scene', 'duplicate-scene', 'rename-scene', 'delete-scene'],
};

/** No guard sees what happens to files, so a limited author is offered no way to change them. */
const FILE_ACTIONS = ['add-assets', 'rename-asset', 'delete-asset', 'tiled.import'];

/**
 * Enforces an element's `allowed-edits` and `editable-components`. Returns a function that ends
 * that, or nothing where neither is set.
 */
export function limitAuthor(
  editor: Editor,
  allowed: readonly string[] | undefined,
  components: readonly string[] | undefined,
): (() => void) | undefined {
  if (!allowed && !components) return undefined;
  const named = allowed ?? ['place'];
  const edits = EDIT_KINDS.filter((kind) => named.includes(kind));
  if (edits.length < new Set(named).size) {
    console.warn(`allowed-edits takes only these: ${EDIT_KINDS.join(' ')}.`);
  }
  const withheld = EDIT_KINDS.flatMap((kind) =>
    edits.includes(kind) ? [] : (ACTIONS[kind] ?? []),
  );
  return editor.use({
    actions: Object.fromEntries([...withheld, ...FILE_ACTIONS].map((id) => [id, null])),
    panels: { assets: null },
    importers: { images: null, tiled: null },
    setup: () => editor.guard(guardRights(editor, { edits, components: components ?? 'all' })),
  });
}

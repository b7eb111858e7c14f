import type { Editor } from '../../../core/editor/editor.js';
import { TargetSet } from '../../../core/editor/target-set.js';
import type { ViewKey, ViewValues } from '../../../core/editor/view-state.js';
import { fingerprint } from '../../../core/fingerprint.js';
import { isList, isObject, type Json } from '../../../core/model/json.js';
import { idOf, scopeOf, targetIn, type Target } from '../../../core/model/target.js';
import { ProjectFile } from '../files/project-file.js';
import { ViewMemory } from './view-memory.js';

/** The site shares its storage with us, so only so many locked or hidden things are kept. */
const TARGETS_KEPT = 1000;

const MARKS = ['locked', 'hidden'] as const;
const SWITCHES = ['snap', 'snapMoves', 'guides'] as const;

function store(memory: ViewMemory, state: ViewValues, keys: readonly ViewKey[]): void {
  for (const key of MARKS.filter((mark) => keys.includes(mark))) {
    const targets = state[key].targets.slice(0, TARGETS_KEPT);
    memory.set(
      key,
      targets.map((target) => [scopeOf(target), idOf(target)]),
    );
  }
  for (const key of [...SWITCHES, 'gridStep', 'overlays'] as const) {
    if (keys.includes(key)) memory.set(key, state[key]);
  }
}

function targetsIn({ project }: Editor, stored: readonly Json[]): Target[] {
  return stored.flatMap((pair) => {
    const [scope, id] = isList(pair) ? pair : [];
    const isTarget = typeof id === 'string' && (scope === null || typeof scope === 'string');
    return isTarget && project.get(targetIn(scope, id)) ? targetIn(scope, id) : [];
  });
}

function recall(editor: Editor, memory: ViewMemory): Partial<ViewValues> {
  const values: { -readonly [Key in ViewKey]?: ViewValues[Key] } = {};
  for (const key of MARKS) {
    const stored = memory.get(key);
    if (isList(stored)) values[key] = new TargetSet(targetsIn(editor, stored));
  }
  for (const key of SWITCHES) {
    const stored = memory.get(key);
    if (typeof stored === 'boolean') values[key] = stored;
  }
  const gridStep = memory.get('gridStep');
  if (typeof gridStep === 'number' && gridStep > 0) values.gridStep = gridStep;
  const overlays = memory.get('overlays');
  if (isObject(overlays)) {
    const shown = Object.entries(editor.view.state.overlays).map(([name, isOn]) => [
      name,
      !!(overlays[name] ?? isOn),
    ]);
    values.overlays = Object.fromEntries(shown) as ViewValues['overlays'];
  }
  return values;
}

/** What the page around an editor says about its projects. */
export interface RememberingPage {
  readonly ephemeral?: boolean;
  readonly draft?: string | null;
  readonly src?: string | null;
}

function placeOf(editor: Editor, { ephemeral, draft, src }: RememberingPage): string | undefined {
  const { kind } = editor.service(ProjectFile).state.origin;
  if (ephemeral || kind === 'stand-in') return undefined;
  // The user's files get renamed, zipped and moved, so their scenes alone tell them apart.
  if (kind === 'user') return 'user';
  if (draft) return `draft ${draft}`;
  if (!src || /^(blob|data):/.test(src) || !URL.canParse(src, document.baseURI)) return undefined;
  // An address may hold a signature.
  return `src ${fingerprint(new URL(src, document.baseURI).href)}`;
}

/** Gives an editor its memory, and keeps locks, hiding, the grid and the overlays in it. */
export function rememberView(editor: Editor, page: RememberingPage = {}): void {
  const memory = editor.service(ViewMemory);
  memory.locate = () => placeOf(editor, page);
  memory.subscribe(() => editor.view.set(recall(editor, memory)));
  editor.subscribe(
    (event) => event.type === 'view' && store(memory, editor.view.state, event.keys),
  );
}

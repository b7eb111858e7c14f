import { html } from 'lit';
import { askUser, Strings, type Editor, type Message } from '../../../classes.js';
import type { ImportedMap, LoadedMap, MapScene } from '../model/index.js';
import type { uiStrings } from './strings.js';

/** Work that ends sooner shows no dialog. */
const QUIET_MS = 150;

function wording(editor: Editor, key: keyof typeof uiStrings, params?: Message['params']): string {
  return editor.service(Strings).format({ key, params });
}

export const list = (items: readonly string[]): unknown =>
  html`<ul tabindex="0" .style=${'max-height: 240px; overflow: auto'}>
    ${items.map((item) => html`<li>${item}</li>`)}
  </ul>`;

/** Shows a bar and Cancel while `work` runs. Cancel aborts the signal that it is given. */
export async function withProgress<Result>(
  editor: Editor,
  title: Message,
  work: (options: { signal: AbortSignal; onProgress(done: number): void }) => Promise<Result>,
  outer?: AbortSignal,
): Promise<Result> {
  const [cancelled, ended] = [new AbortController(), new AbortController()];
  const bar = document.createElement('progress');
  bar.ariaLabel = editor.service(Strings).format(title);
  bar.style.cssText = 'width: 100%; accent-color: var(--_accent)';
  const show = async (): Promise<void> => {
    await askUser(editor, { title: bar.ariaLabel!, body: bar, signal: ended.signal });
    cancelled.abort();
  };
  const timer = setTimeout(show, QUIET_MS);
  try {
    const signal = outer ? AbortSignal.any([outer, cancelled.signal]) : cancelled.signal;
    return await work({ signal, onProgress: (done) => (bar.value = done) });
  } finally {
    clearTimeout(timer);
    ended.abort();
  }
}

export function askForFiles(
  editor: Editor,
  { name, missing }: LoadedMap,
): Promise<'files' | 'folder' | 'without' | undefined> {
  return askUser(editor, {
    title: wording(editor, 'tiled.missing', { name }),
    body: [list(missing.map(({ path }) => path)), wording(editor, 'tiled.missingBody')],
    buttons: [
      { answer: 'without', label: wording(editor, 'tiled.without') },
      { answer: 'folder', label: wording(editor, 'tiled.chooseFolder') },
      { answer: 'files', label: wording(editor, 'tiled.chooseFiles'), kind: 'primary' },
    ],
  });
}

/** Resolves to the scene to update, to no scene for a new one, or to undefined for Cancel. */
export async function askWhichScene(
  editor: Editor,
  name: string,
  scenes: readonly MapScene[],
): Promise<{ scene: string | undefined } | undefined> {
  const likeliest = scenes.find(({ sceneId }) => sceneId === editor.scope) ?? scenes[0];
  const answer = await askUser(editor, {
    title: wording(editor, 'tiled.again', { name }),
    body: wording(editor, 'tiled.againBody'),
    buttons: [
      { answer: 'new', label: wording(editor, 'tiled.addScene') },
      ...scenes.map((scene, index) => ({
        answer: String(index),
        label: wording(editor, 'tiled.update', {
          name: editor.project.scenes.get(scene.sceneId)!.name,
        }),
        ...(scene === likeliest && { kind: 'primary' as const }),
      })),
    ],
  });
  return answer ? { scene: scenes[Number(answer)]?.sceneId } : undefined;
}

export async function showReport(
  editor: Editor,
  { sceneId, notes }: ImportedMap,
  isUpdate: boolean,
): Promise<void> {
  const { name } = editor.project.scenes.get(sceneId)!;
  const done = { key: isUpdate ? 'tiled.updated' : 'tiled.imported', params: { name } };
  if (!notes.length) return editor.notify(done);
  const strings = editor.service(Strings);
  await askUser(editor, {
    title: strings.format(done),
    body: [
      wording(editor, 'tiled.reportBody', { count: notes.length }),
      list(notes.map((note) => strings.format(note))),
    ],
  });
}

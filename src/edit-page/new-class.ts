import { html } from 'lit';
import { createRef, ref } from 'lit/directives/ref.js';
import { causeText } from '../core/index.js';
import type { Action, Panel } from '../index.js';
import { CLASS_KINDS, CLASS_NAME, type ClassKind } from './protocol.js';
import { post } from './server.js';

async function askName(panel: Panel, kind: ClassKind): Promise<string | undefined> {
  const input = createRef<HTMLInputElement>();
  const createButton = (): HTMLButtonElement =>
    input.value!.closest('dialog')!.querySelector('button[value=create]')!;
  const validate = (): void => {
    const { value } = input.value!;
    const isTaken = !!panel.editor.registry(`${kind}s`).get(value);
    createButton().disabled = isTaken || !CLASS_NAME.test(value);
    input.value!.closest('dialog')!.querySelector('output')!.value = isTaken
      ? panel.t('edit.nameTaken', { name: value })
      : panel.t('edit.nameRule');
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    createButton().click();
  };

  const answer = panel.ask({
    title: panel.t(`edit.new.${kind}`).replace('…', ''),
    body: html`<label class="row">
        ${panel.t('edit.name')}
        <input
          class="grow"
          ${ref(input)}
          autofocus
          spellcheck="false"
          @input=${validate}
          @keydown=${onKey}
        />
      </label>
      <output class="muted"></output>`,
    buttons: [{ answer: 'create', label: panel.t('edit.create'), kind: 'primary' }],
  });
  const field = input.value!;
  validate();
  return (await answer) && field.value;
}

/** "New component" and its kin, which ask in the given panel. */
export const newClassActions = (panel: Panel): Action[] =>
  CLASS_KINDS.map((kind) => ({
    id: `new-${kind}`,
    label: `edit.new.${kind}`,
    group: 'code',
    places: ['file-menu', 'game-bar'],
    async run({ editor }) {
      const name = await askName(panel, kind);
      if (!name) return;
      try {
        const file = (await (await post('class', { kind, name })).json()) as string;
        editor.notify({ key: 'edit.created', params: { file } });
      } catch (error) {
        editor.notify(causeText(error), 'error');
      }
    },
  }));

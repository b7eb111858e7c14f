import { html } from 'lit';
import { field } from '../../core/components/field.js';
import { entryProblem } from '../../core/components/validate.js';
import { ProjectError } from '../../core/project-error.js';
import type { EditorElement } from '../shared/editor-element.js';
import { readNumber } from '../shared/read-number.js';
import { runShortcut } from '../shared/shortcuts.js';

const GRID_STEP = field.number({ min: 0.01, max: 1_000_000 });

/** The field for the grid's step. It takes what the inspector's number fields do. */
export function gridStepField(host: EditorElement): unknown {
  const { editor } = host;
  const { view } = editor;
  const label = host.t('viewport.gridStep');

  const enter = (input: HTMLInputElement, text: string): void => {
    try {
      const gridStep = readNumber(text, view.state.gridStep);
      const problem = entryProblem(GRID_STEP, gridStep);
      if (problem) throw new ProjectError('field.invalid', { problem });
      view.set({ gridStep });
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
      editor.notify({ key: error.key, params: { ...error.params, path: label } }, 'error');
    }
    input.value = String(view.state.gridStep);
  };
  const onKey = (event: KeyboardEvent): void => {
    const input = event.target as HTMLInputElement;
    runShortcut(event, {
      ArrowUp: () => enter(input, '+=1'),
      ArrowDown: () => view.state.gridStep > 1 && enter(input, '-=1'),
    });
  };

  return html`<input
    dir="ltr"
    autocomplete="off"
    title=${label}
    aria-label=${label}
    .value=${String(view.state.gridStep)}
    @change=${({ target }: { target: HTMLInputElement }) => enter(target, target.value)}
    @keydown=${onKey}
  />`;
}

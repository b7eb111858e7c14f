import { html, nothing } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import { Plus, X } from 'lucide';
import {
  field,
  type AnimationClip,
  type AnimationState,
  type JsonObject,
} from '../../../classes.js';
import { addSubstate, editState } from '../model/state-edits.js';
import { objectAt, withItem, withList } from '../model/stored.js';
import { iconButton, labelAt, pickPath, textButton, valueControl } from './controls.js';
import { nameOf, type View } from './view.js';

const AXES = ['x', 'y'] as const;

/** The substates on a line or a plane, with a ring at the values that the preview tries. */
function renderLayout(view: View, { axes, clips }: AnimationState): unknown {
  const { panel, timeline } = view;
  const tried = axes.map((path) => Number(timeline.values.assumed.get(path.join('.'))));
  const share = (axis: 0 | 1, value: number): string => {
    const all = [...clips.map((clip) => clip[AXES[axis]]), tried[axis]!].filter(Number.isFinite);
    const [least, most] = [Math.min(...all), Math.max(...all)];
    const isSpread = axis < axes.length && most > least && Number.isFinite(value);
    return `${isSpread ? 15 + (70 * (value - least)) / (most - least) : 50}%`;
  };
  const at = (x: number, y = NaN): unknown => styleMap({ left: share(0, x), top: share(1, y) });
  return html`<div
    class="layout ${axes.length > 1 ? 'wide' : ''}"
    role="group"
    aria-label=${panel.t('animation.layout')}
  >
    ${clips.map(
      (clip, index) =>
        html`<button
          type="button"
          part="button"
          style=${at(clip.x, clip.y)}
          aria-pressed=${index === timeline.place?.clipIndex}
          @click=${() => timeline.set({ clip: index })}
          @dblclick=${() => timeline.set({ view: 'frames' })}
        >
          <span class="truncate">${nameOf(view, clip)}</span>
        </button>`,
    )}
    ${tried.every(Number.isFinite) ? html`<i style=${at(tried[0]!, tried[1])}></i>` : nothing}
  </div>`;
}

function renderSubstate(
  view: View,
  state: AnimationState,
  clip: AnimationClip,
  index: number,
): unknown {
  const { panel, subject, isEditable } = view;
  const set = (values: JsonObject): void =>
    editState(subject, state, (stored) =>
      withItem(stored, 'substates', index, (substate) => ({ ...substate, ...values })),
    );
  const remove = (): void =>
    editState(subject, state, (stored) =>
      withList(stored, 'substates', (all) => all.toSpliced(index, 1)),
    );
  return html`<div class="row substate">
    ${valueControl(view, { label: panel.t('animation.name'), value: clip.name, set: (name) => set({ name: name! }) })}
    ${AXES.slice(0, state.axes.length).map((axis) =>
      valueControl(view, {
        label: `${nameOf(view, clip)} ${axis.toUpperCase()}`,
        field: field.number(),
        value: Number.isFinite(clip[axis]) ? clip[axis] : undefined,
        set: (value) => set({ [axis]: value! }),
      }),
    )}
    ${iconButton(view, X, panel.t('animation.deleteSubstate'), remove, isEditable && state.clips.length > 1)}
  </div>`;
}

export function renderGroup(view: View, state: AnimationState): unknown {
  const { panel, timeline, subject } = view;
  const renderAxis = (path: readonly string[], axis: number): unknown => {
    const choose = async (button: Element): Promise<void> => {
      const chosen = await pickPath(
        view,
        button,
        ({ field }) => !field || field.kind === 'number' || field.kind === 'boolean',
      );
      if (chosen === undefined) return;
      editState(subject, state, (stored) => ({
        ...stored,
        pickProps: { ...objectAt(stored, 'pickProps'), [AXES[axis]!]: chosen },
      }));
    };
    return html`<div class="field">
      <span class="muted">${panel.t(axis ? 'animation.axisY' : 'animation.axisX')}</span>
      ${textButton(view, labelAt(view, path.join('.')), choose)}
    </div>`;
  };
  const add = (): void => {
    addSubstate(subject, state, timeline.place?.clipIndex ?? 0);
    timeline.set({ clip: state.clips.length });
  };
  return html`${state.axes.map(renderAxis)}
    <div class="row">
      <h3 class="grow">${panel.t('animation.substates')}</h3>
      ${iconButton(view, Plus, panel.t('animation.addSubstate'), add)}
    </div>
    ${renderLayout(view, state)}
    ${state.clips.map((clip, index) => renderSubstate(view, state, clip, index))}`;
}

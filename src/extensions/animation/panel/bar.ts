import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { field, type AnimationState } from '../../../classes.js';
import { editTimeline, type ClipPlace } from '../model/frame-edits.js';
import { setInState } from '../model/state-edits.js';
import { textButton, valueControl } from './controls.js';
import { nameOf, type View } from './view.js';

const FRAMES_A_SECOND = 10;

function renderChoice(view: View, state: AnimationState): unknown {
  const { panel, timeline, subject } = view;
  const choice = (
    label: string,
    items: readonly { name: string }[],
    value: number,
    set: (index: number) => void,
  ): unknown =>
    valueControl(view, {
      label,
      field: field.select(
        items.map((item, index) => ({ value: index, label: nameOf(view, item) })),
      ),
      value,
      isEnabled: true,
      set: (index) => set(index as number),
    });
  const { states } = subject;
  return html`${choice(panel.t('animation.state'), states, states.indexOf(state), (index) => timeline.set({ stateId: states[index]!.id }))}
  ${
    state.axes.length && timeline.place
      ? choice(panel.t('animation.substate'), state.clips, timeline.place.clipIndex, (clip) =>
          timeline.set({ clip }),
        )
      : nothing
  }`;
}

function renderTiming(view: View, place: ClipPlace): unknown {
  const { panel, subject, isEditable } = view;
  const { state, clip } = place;
  const rate = state.speed * FRAMES_A_SECOND;
  const setLooped = (event: Event): void => {
    const looped = (event.target as HTMLInputElement).checked;
    panel.attempt(() => editTimeline(place, (timeline) => ({ ...timeline, looped })));
    panel.requestUpdate();
  };
  const length = { seconds: +(clip.frames.length / rate).toFixed(2), rate: +rate.toFixed(1) };
  return html`<label class="row">
      <input
        type="checkbox"
        .checked=${live(clip.looped)}
        ?disabled=${!isEditable}
        @change=${setLooped}
      />
      ${panel.t('animation.loop')}
    </label>
    <label class="row speed" title=${rate > 0 ? panel.t('animation.length', length) : nothing}>
      ${panel.t('animation.speed')}
      ${valueControl(view, {
        label: panel.t('animation.speed'),
        field: field.number({ min: 0 }),
        value: Number.isFinite(state.speed) ? state.speed : undefined,
        set: (speed) => setInState(subject, state, { speed: speed! }),
      })}
    </label>`;
}

export function renderBar(view: View, state: AnimationState): unknown {
  const { panel, timeline } = view;
  const { place, values } = timeline;
  const tab = (name: 'frames' | 'states'): unknown =>
    html`<button
      type="button"
      part="button"
      class="tab"
      aria-pressed=${values.view === name}
      @click=${() => timeline.set({ view: name })}
    >
      ${panel.t(`animation.${name}`)}
    </button>`;
  return html`<div class="bar row ${values.mode}" part="bar">
    <div class="row">${tab('frames')}${tab('states')}</div>
    <div class="row">
      ${renderChoice(view, state)}${panel.actionButtons('animation-state-choice')}
    </div>
    <div class="row transport">${panel.actionButtons('animation-transport')}</div>
    ${place && values.view === 'frames' ? renderTiming(view, place) : nothing}
    <div class="row last">${panel.actionButtons(`animation-${values.view}`)}</div>
  </div>`;
}

/** Says where edits go, whenever that is not simply the actor's own states. */
export function renderNotes(view: View): unknown {
  const { panel, timeline, subject, isEditable } = view;
  const { editor, target, node } = subject;
  const recording =
    timeline.values.mode === 'recording'
      ? html`<p class="note recording row" role="status">
          ${panel.t('animation.recording', { number: timeline.frame + 1 })}
        </p>`
      : nothing;
  const template = editor.project.templates.get(node.templateId);
  const link = template && editor.componentStates(target).find(({ name }) => name === 'Animatable');
  if (!link?.source || !isEditable) return recording;

  const isOverridden = link.origin === 'whole' || link.own.includes('states');
  const revert = (): void => {
    const ours = editor
      .overrides(target)
      .filter(
        (it) =>
          'component' in it &&
          it.component === 'Animatable' &&
          editor.project.get(it.target) === node,
      );
    editor.transact('revert', () => ours.forEach((override) => editor.revert(override)));
  };
  const mayOpen = editor.view.state.allowed.tabs?.includes('templates') ?? true;
  const text = panel.t(isOverridden ? 'animation.overrides' : 'animation.willOverride', {
    name: template!.name,
  });
  return html`${recording}
    <p class="note row" part="override">
      <span class="truncate" title=${text}>${text}</span>
      ${mayOpen ? textButton(view, panel.t('animation.editTemplate'), () => editor.openTemplate(template!.id)) : nothing}
      ${isOverridden ? textButton(view, panel.t('animation.revert'), revert) : nothing}
    </p>`;
}

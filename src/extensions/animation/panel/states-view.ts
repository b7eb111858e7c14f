import { html, nothing } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { ArrowUp, Plus, Zap } from 'lucide';
import {
  icon,
  field,
  readPath,
  type AnimationState,
  type Json,
  type Point,
} from '../../../classes.js';
import { pathsReadBy } from '../model/check.js';
import { propertyAt } from '../model/properties.js';
import { puppetOf } from '../model/puppet.js';
import { addTransition, editState, setAxisCount, setInState } from '../model/state-edits.js';
import { withList } from '../model/stored.js';
import { describe, fieldLike, iconButton, labelAt, valueControl } from './controls.js';
import { renderGroup } from './group-details.js';
import { renderGraph } from './state-graph.js';
import { renderTransition, summaryOf } from './transition-details.js';
import { nameOf, type View } from './view.js';

const KINDS = ['animation.individual', 'animation.group1', 'animation.group2'] as const;

function renderTransitionRow(view: View, state: AnimationState, index: number): unknown {
  const { panel, timeline, subject, isEditable } = view;
  const transition = state.transitions[index]!;
  const target = subject.states.find(({ id }) => id === transition.to);
  const moveUp = (): void =>
    editState(subject, state, (stored) =>
      withList(stored, 'transitions', (all) =>
        all.toSpliced(index - 1, 2, all[index]!, all[index - 1]!),
      ),
    );
  return html`<div class="row">
    <button
      type="button"
      class="transition"
      part="button"
      @click=${() => timeline.set({ transition: index })}
    >
      <span class="truncate"
        >→ ${target ? nameOf(view, target) : '?'}
        <span class="muted">${summaryOf(view, transition)}</span></span
      >
    </button>
    ${iconButton(view, ArrowUp, panel.t('animation.earlier'), moveUp, isEditable && index > 0)}
  </div>`;
}

function renderState(view: View, state: AnimationState): unknown {
  const { panel, timeline, subject } = view;
  const add = async (button: Element): Promise<void> => {
    const to = await panel.pick(button, {
      label: panel.t('animation.to'),
      choices: subject.states.map((value) => ({ value, label: nameOf(view, value) })),
    });
    if (!to) return;
    addTransition(subject, state, to);
    timeline.set({ stateId: state.id, transition: state.transitions.length });
  };
  return html`<div class="row pair">
      ${valueControl(view, {
        label: panel.t('animation.name'),
        value: state.name,
        set: (name) => setInState(subject, state, { name: name! }),
      })}
      ${valueControl(view, {
        label: panel.t('animation.kind'),
        field: field.select(KINDS.map((key, value) => ({ value, label: panel.t(key) }))),
        value: state.axes.length,
        set: (count) =>
          setAxisCount(subject, state, count as number, timeline.place?.clipIndex ?? 0),
      })}
    </div>
    ${state.axes.length ? renderGroup(view, state) : nothing}
    <div class="row">
      <h3 class="grow">${panel.t('animation.transitions')}</h3>
      ${iconButton(view, Plus, panel.t('animation.addTransition'), add)}
    </div>
    ${state.transitions.map((_, index) => renderTransitionRow(view, state, index))}
    ${state.transitions.length ? nothing : html`<p class="muted">${panel.t('animation.graphHint')}</p>`}`;
}

/** The events that the states wait for and the values that they read, for the preview alone. */
function renderTrials(view: View): unknown {
  const { panel, timeline, subject } = view;
  const { assumed } = timeline.values;
  const conditions = subject.states.flatMap((it) => it.transitions).flatMap((it) => it.conditions);
  const events = new Set(conditions.flatMap((it) => (it.type === 'event' && it.event) || []));
  const paths = new Set(subject.states.flatMap(pathsReadBy));
  if (!events.size && !paths.size) return nothing;

  const renderPath = (path: string): unknown => {
    const property = propertyAt(subject, path);
    const compared = conditions
      .flatMap((it) => (it.type === 'comparator' ? [it.operands] : []))
      .filter((operands) => operands.some((operand) => operand.path?.join('.') === path))
      .flatMap((operands) => operands.flatMap(({ value }) => value ?? []));
    const texts = [...new Set(compared.filter((value) => typeof value === 'string'))];
    const held = readPath(puppetOf(subject), path) as Json | undefined;
    const control = valueControl(view, {
      label: labelAt(view, path),
      field: texts.length ? field.select(texts) : fieldLike(held ?? compared[0] ?? 0),
      value: assumed.get(path),
      held,
      isOptional: true,
      isEnabled: true,
      set(value) {
        const next = new Map(assumed);
        if (value === undefined) next.delete(path);
        else next.set(path, value);
        timeline.set({ assumed: next, mode: 'playing' });
      },
    });
    return html`<label class="row" title=${path}
      >${property.component} ${describe(view, property).label}${control}</label
    >`;
  };
  return html`<div class="trials row" role="group" aria-label=${panel.t('animation.try')}>
    <span class="muted">${panel.t('animation.try')}</span>
    ${[...events].map(
      (name) =>
        html`<button
          type="button"
          part="button"
          title=${panel.t('animation.fire', { name })}
          @click=${() => timeline.fire(name)}
        >
          ${icon(Zap)}${name}
        </button>`,
    )}
    ${[...paths].map(renderPath)}
  </div>`;
}

/** The graph, and beside it the selected state or transition. `watch` gets the element whose size `room` is. */
export function renderStates(
  view: View,
  state: AnimationState,
  room: Point,
  watch: (element?: Element) => void,
): unknown {
  const { timeline } = view;
  const { transition = -1, mode } = timeline.values;
  // A preview that moved on to another state would swap the fields that are being edited.
  const holdStill = (): void => {
    if (mode === 'playing') timeline.set({ mode: 'still' });
  };
  return html`<div class="machine grow">
      <div class="graph" tabindex="-1" ${ref(watch)}>${renderGraph(view, room)}</div>
      ${renderTrials(view)}
    </div>
    <div class="details" @focusin=${holdStill}>
      ${state.transitions[transition] ? renderTransition(view, state, transition) : renderState(view, state)}
    </div>`;
}

import { html, nothing, svg } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Flag, Group } from 'lucide';
import { icon, type AnimationState, type Point } from '../../../classes.js';
import { addTransition } from '../model/state-edits.js';
import { summaryOf } from './transition-details.js';
import { followPress, isDrag, nameOf, type View } from './view.js';

const NODE = { x: 120, y: 26 };
const MARGIN = 8;
/** Between arrows that join the same two states. */
const LANE = 9;

/** Around an ellipse, where a straight arrow can join any two states. The first is on the left. */
function layOut(count: number, room: Point): { size: Point; centres: Point[] } {
  const size = {
    x: Math.max(room.x, Math.ceil(count / 2) * (NODE.x + 24)),
    y: Math.max(room.y, Math.ceil(count / 2) * (NODE.y + 12)),
  };
  const reach = {
    x: Math.min((size.x - NODE.x) / 2 - MARGIN, (count - 1) * 90),
    y: Math.min((size.y - NODE.y) / 2 - MARGIN, count * 24),
  };
  const centres = Array.from({ length: count }, (_, index) => {
    const angle = (index / count) * 2 * Math.PI;
    return { x: size.x / 2 - reach.x * Math.cos(angle), y: size.y / 2 - reach.y * Math.sin(angle) };
  });
  return { size, centres };
}

/** A line in its own lane, or a loop beside the state, and where its head goes. */
function arrow(from: Point, to: Point, lane: number): { d: string; head: string } {
  if (from === to) {
    const [x, size] = [from.x + NODE.x / 2, 20 + lane * LANE * 2];
    return {
      d: `M${x} ${from.y - 6}c${size} -14 ${size} 26 0 12`,
      head: `translate(${x + size * 0.75} ${from.y}) rotate(90)`,
    };
  }
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const aside = (lane + 0.5) * LANE;
  const [dx, dy] = [-Math.sin(angle) * aside, Math.cos(angle) * aside];
  return {
    d: `M${from.x + dx} ${from.y + dy}L${to.x + dx} ${to.y + dy}`,
    head: `translate(${(from.x + to.x) / 2 + dx} ${(from.y + to.y) / 2 + dy}) rotate(${(angle * 180) / Math.PI})`,
  };
}

function renderArrows(view: View, state: AnimationState, centres: readonly Point[]): unknown {
  const { timeline, subject } = view;
  const isCurrent = state === timeline.state;
  return state.transitions.map((transition, index) => {
    const to = centres[subject.states.findIndex(({ id }) => id === transition.to)];
    if (!to) return nothing;
    const lane = state.transitions
      .slice(0, index)
      .filter((other) => other.to === transition.to).length;
    const { d, head } = arrow(centres[subject.states.indexOf(state)]!, to, lane);
    const chosen = isCurrent && timeline.values.transition === index;
    return svg`<g class=${classMap({ arrow: true, leaving: isCurrent, chosen })}
      @click=${() => timeline.set({ stateId: state.id, transition: index })}>
      <title>${summaryOf(view, transition)}</title>
      <path class="reach" d=${d} /><path d=${d} /><path class="tip" d="M-4 -4L5 0L-4 4z" transform=${head} />
    </g>`;
  });
}

/** A drag from one state to another joins them. */
function pressState(view: View, from: AnimationState, centre: Point, press: PointerEvent): void {
  const { panel, timeline, subject, isEditable } = view;
  if (press.button || !isEditable) return;
  const plane = (press.currentTarget as Element).parentElement!;
  const line = plane.querySelector('.drawing')!;
  const move = (event: PointerEvent): void => {
    const { left, top } = plane.getBoundingClientRect();
    if (!isDrag(press, event)) return;
    line.setAttribute(
      'd',
      `M${centre.x} ${centre.y}L${event.clientX - left} ${event.clientY - top}`,
    );
  };
  followPress(press, move, (release) => {
    line.removeAttribute('d');
    const under = release && panel.shadowRoot!.elementFromPoint(release.clientX, release.clientY);
    const to =
      subject.states[
        [...plane.querySelectorAll('.node')].findIndex((node) => node.contains(under ?? null))
      ];
    if (!to || to === from) return;
    panel.attempt(() => {
      addTransition(subject, from, to);
      timeline.set({ stateId: from.id, transition: from.transitions.length });
    });
  });
}

function renderNode(view: View, state: AnimationState, centre: Point): unknown {
  const { panel, timeline, subject } = view;
  const isInitial = state.id === subject.config.initialState;
  const name = nameOf(view, state);
  return html`<button
    type="button"
    class="node"
    part="state"
    title=${name}
    style=${styleMap({ left: `${centre.x}px`, top: `${centre.y}px`, width: `${NODE.x}px` })}
    aria-pressed=${state === timeline.state}
    aria-description=${isInitial ? panel.t('animation.initial') : nothing}
    @pointerdown=${(event: PointerEvent) => {
      pressState(view, state, centre, event);
      if (!event.button) timeline.set({ stateId: state.id });
    }}
    @click=${(event: MouseEvent) => event.detail || timeline.set({ stateId: state.id })}
    @dblclick=${() => timeline.set({ view: 'frames' })}
  >
    ${isInitial ? icon(Flag) : nothing}<span class="truncate">${name}</span
    >${state.axes.length ? icon(Group) : nothing}
  </button>`;
}

/** `room` is the size that it may fill without scrolling. */
export function renderGraph(view: View, room: Point): unknown {
  const { states } = view.subject;
  const { size, centres } = layOut(states.length, room);
  return html`<div class="plane" style=${styleMap({ width: `${size.x}px`, height: `${size.y}px` })}>
    <svg aria-hidden="true">
      ${states.map((state) => renderArrows(view, state, centres))}
      <path class="drawing" />
    </svg>
    ${states.map((state, index) => renderNode(view, state, centres[index]!))}
  </div>`;
}

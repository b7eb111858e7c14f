import { html } from 'lit';
import { ArrowLeft, X } from 'lucide';
import {
  field,
  readPath,
  type AnimationCondition,
  type AnimationOperand,
  type AnimationState,
  type AnimationTransition,
  type Json,
  type JsonObject,
} from '../../../classes.js';
import { eventsOf } from '../model/events.js';
import { propertyAt } from '../model/properties.js';
import { puppetOf } from '../model/puppet.js';
import { editTransition, pathOperand, valueOperand, withCondition } from '../model/state-edits.js';
import { objectAt, withItem, withList, type Edit } from '../model/stored.js';
import { iconButton, labelAt, pickPath, textButton, valueControl } from './controls.js';
import { nameOf, type View } from './view.js';

const SIGNS: Readonly<Record<string, string>> = {
  equals: '=',
  notEquals: '≠',
  greater: '>',
  less: '<',
  greaterOrEqual: '≥',
  lessOrEqual: '≤',
};
const OPERATION = field.select(Object.entries(SIGNS).map(([value, label]) => ({ value, label })));
const FIRST_VALUES = { number: 0, string: '', boolean: true };

/** When a transition is taken, in a few words. */
export function summaryOf({ panel }: View, { time, conditions }: AnimationTransition): string {
  const operand = ({ path, value }: AnimationOperand): string =>
    path?.filter((step) => step !== 'children' && step !== 'components').join('.') ??
    JSON.stringify(value);
  const parts = conditions.map((condition) =>
    condition.type === 'event'
      ? condition.event
      : condition.operands.map(operand).join(` ${SIGNS[condition.operation] ?? '?'} `),
  );
  if (time) parts.push(panel.t('animation.afterCycles', { count: time }));
  return parts.join(', ') || panel.t('animation.atOnce');
}

function pickEvent({ panel }: View, anchor: Element): Promise<string | undefined> {
  return panel.pick(anchor, {
    label: panel.t('animation.event'),
    choices: eventsOf(panel.editor).map((value) => ({ value, label: value })),
    typed: (text) => ({ value: text, label: panel.t('animation.useEvent', { text }) }),
  });
}

/** What a property starts with, as a value of the type that it can be compared with. */
function restingValue({ subject }: View, path: string): Json {
  const value = readPath(puppetOf(subject), path);
  return (typeof value) in FIRST_VALUES ? (value as Json) : 0;
}

type SetProps = (props: JsonObject) => void;

function renderComparison(
  view: View,
  { operation, operands }: AnimationCondition & { type: 'comparator' },
  set: SetProps,
): unknown {
  const { panel, subject } = view;
  const renderOperand = (side: 0 | 1): unknown => {
    const key = `arg${side + 1}`;
    const { path, value } = operands[side];
    const other = operands[1 - side]!;
    if (path) {
      return textButton(view, labelAt(view, path.join('.')), async (button) => {
        const chosen = await pickPath(view, button);
        if (chosen === undefined) return;
        const resting = restingValue(view, chosen);
        const keepsOther = other.path || typeof other.value === typeof resting;
        set({
          [key]: pathOperand(chosen),
          ...(!keepsOther && { [`arg${2 - side}`]: valueOperand(resting) }),
        });
      });
    }
    const property = other.path && propertyAt(subject, other.path.join('.'));
    // A bound may lie outside the property's own limits, so only a choice of texts is taken over.
    const isChoice = property?.field?.kind === 'select' && typeof value === 'string';
    return valueControl(view, {
      ...(isChoice && property),
      label: panel.t('animation.value'),
      value,
      set: (next) => set({ [key]: valueOperand(next!) }),
    });
  };
  const types = [...Object.keys(FIRST_VALUES), 'componentValue'];
  const type = valueControl(view, {
    label: panel.t('animation.valueType'),
    field: field.select(
      types.map((value) => ({ value, label: panel.format({ key: `animation.type.${value}` }) })),
    ),
    value: operands[1].path ? 'componentValue' : typeof operands[1].value,
    set(next) {
      const first = FIRST_VALUES[next as keyof typeof FIRST_VALUES] as Json | undefined;
      set({ arg2: first === undefined ? pathOperand('') : valueOperand(first) });
    },
  });
  const sign = valueControl(view, {
    label: panel.t('animation.comparison'),
    field: OPERATION,
    value: operation,
    set: (next) => set({ operation: next! }),
  });
  return html`<div class="comparison grow">
    ${renderOperand(0)}${sign}${renderOperand(1)}${type}
  </div>`;
}

function renderCondition(
  view: View,
  condition: AnimationCondition,
  index: number,
  edit: (edit: Edit<JsonObject>) => void,
): unknown {
  const { panel } = view;
  const set: SetProps = (props) =>
    edit((transition) =>
      withItem(transition, 'conditions', index, (stored) => ({
        ...stored,
        props: { ...objectAt(stored, 'props'), ...props },
      })),
    );
  const remove = (): void =>
    edit((transition) => withList(transition, 'conditions', (all) => all.toSpliced(index, 1)));
  const content =
    condition.type === 'comparator'
      ? renderComparison(view, condition, set)
      : html`<div class="field grow">
          <span class="muted">${panel.t('animation.event')}</span>
          ${textButton(view, condition.event || panel.t('animation.choose'), async (button) => {
            const eventType = await pickEvent(view, button);
            if (eventType !== undefined) set({ eventType });
          })}
        </div>`;
  return html`<div class="row">
    ${content}${iconButton(view, X, panel.t('animation.deleteCondition'), remove)}
  </div>`;
}

export function renderTransition(view: View, state: AnimationState, index: number): unknown {
  const { panel, timeline, subject } = view;
  const { to, time, conditions } = state.transitions[index]!;
  const edit = (change: Edit<JsonObject>): void => editTransition(subject, state, index, change);
  const addEvent = async (button: Element): Promise<void> => {
    const eventType = await pickEvent(view, button);
    if (eventType !== undefined) edit((stored) => withCondition(stored, 'event', { eventType }));
  };
  const addComparison = async (button: Element): Promise<void> => {
    const path = await pickPath(view, button);
    if (path === undefined) return;
    const props = {
      operation: 'equals',
      arg1: pathOperand(path),
      arg2: valueOperand(restingValue(view, path)),
    };
    edit((stored) => withCondition(stored, 'comparator', props));
  };
  return html`<div class="row">
      ${iconButton(view, ArrowLeft, panel.t('animation.back'), () => timeline.set({ transition: undefined }), true)}
      <b class="truncate">${nameOf(view, state)} →</b>
      ${valueControl(view, {
        label: panel.t('animation.to'),
        field: field.select(
          subject.states.map((each) => ({ value: each.id, label: nameOf(view, each) })),
        ),
        value: to,
        set: (id) => edit((stored) => ({ ...stored, state: id! })),
      })}
    </div>
    <label class="field">
      <span class="muted">${panel.t('animation.time')}</span>
      ${valueControl(view, {
        label: panel.t('animation.time'),
        field: field.number({ min: 0 }),
        value: time,
        set: (next) => edit((stored) => ({ ...stored, time: next! })),
      })}
    </label>
    <h3>${panel.t('animation.conditions')}</h3>
    ${conditions.map((condition, at) => renderCondition(view, condition, at, edit))}
    <div class="row">
      ${textButton(view, panel.t('animation.addEvent'), addEvent)}
      ${textButton(view, panel.t('animation.addComparison'), addComparison)}
    </div>`;
}

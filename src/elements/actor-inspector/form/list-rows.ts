import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { ArrowDown, ArrowUp, Minus, Plus } from 'lucide';
import { defaultValue } from '../../../core/components/field-values.js';
import type { ListField } from '../../../core/components/field.js';
import { isPoint } from '../../../core/components/validate.js';
import { jsonEqual, type Json } from '../../../core/model/json.js';
import { inferredItem } from './inference.js';
import { itemSlot } from './inner-slots.js';
import { nextPoint } from './point-rows.js';
import { button, fold, note } from './row-parts.js';
import { idUnder, type Slot } from './slot.js';
import { asList, derive, memberOf, type Edit, type Value, type Values } from './values.js';

const PAGE = 50;
/** A nested value with more entries than this starts closed. */
export const FEW = 16;

/**
 * Whether the items in each position can be edited as one. Items with different names are different
 * things, as two behaviours are.
 */
function linesUp(lists: Values): boolean {
  const names = asList(lists[0]).map((item) => memberOf(item, 'name'));
  const matches = (items: readonly Json[]): boolean =>
    items.length === names.length &&
    items.every((item, index) => jsonEqual(memberOf(item, 'name'), names[index]));
  return derive(lists, 'lines up', () => lists.slice(1).every((list) => matches(asList(list))));
}

/** Made for each actor apart, so that none gets another's ids or keys. Undefined if nothing tells. */
function newItem(list: Slot, items: readonly Json[]): Value {
  const { item } = list.field as ListField;
  const made = list.isInferred ? inferredItem(list, items) : (defaultValue(item) ?? null);
  const isPath = isPoint(made) && (list.isInferred || item.kind === 'point');
  return isPath ? { ...made, ...nextPoint(items, list.form.editor.view.state.gridStep * 4) } : made;
}

/** The slot after the last item. Nothing is stored until something is typed in it. */
function nextItemSlot(list: Slot, length: number): Slot {
  return {
    ...itemSlot(list, length, length),
    patch(makePatch): void {
      list.patch((items) => ({ path: [asList(items).length], value: makePatch(undefined).value }));
      list.form.growing.delete(list.id);
    },
  };
}

/** Items are keyed by their UUIDs where they have them, so that an open one stays open as it moves. */
function itemKey(item: Value, index: number): string | number {
  const id = memberOf(item, 'id');
  return typeof id === 'string' && id.length > 20 ? id : index;
}

export function listRows(
  list: Slot,
  tools: unknown,
  itemRows: (item: Slot, tools: unknown) => unknown,
): unknown {
  const { id, form, readonly, values } = list;
  const first = asList(values[0]);
  const { length } = first;
  if (!linesUp(values)) {
    const body = (): unknown => note(form.t('inspector.uneven'));
    return fold(list, true, body, tools, form.t('inspector.mixed'));
  }
  /** The item is found by its place, since its id may be new. */
  const focusItem = (index: number, selector: string): void =>
    form.focusIn(`${id}:items`, `:scope > :nth-child(${index + 1}) ${selector}`);

  const add = (): void => {
    if (newItem(list, first) === undefined) {
      form.growing.add(id);
    } else {
      let added: Value;
      const isStored = form.storePatch(list, (old) => {
        const value = newItem(list, asList(old));
        added ??= value;
        return { path: [asList(old).length], value };
      });
      if (!isStored) return;
      form.setOpen(idUnder(id, itemKey(added, length)), true);
    }
    form.setOpen(id, true);
    // Past a few pages, drawing every item to show the last would cost too much.
    if (length >= PAGE && length < PAGE * 10) form.lengths.set(id, length + 1);
    focusItem(length, ':is(input, select, textarea, .reference)');
  };
  const rowOf = (key: string | number, index: number): unknown => {
    const item = itemSlot(list, index, key);
    const moveTo = (to: number) => (): void => {
      const swap: Edit = (old) => {
        const items = asList(old);
        return items.with(index, items[to]!).with(to, items[index]!);
      };
      const goesOnUp = to < index ? to > 0 : to === length - 1;
      if (form.store(list, swap)) focusItem(to, `.item-tools > :nth-child(${goesOnUp ? 1 : 2})`);
    };
    const remove = (): void => form.removeItem(list, index);
    const tools = html`<div class="item-tools">
      ${button(item, 'inspector.moveUp', moveTo(index - 1), ArrowUp, { disabled: !index })}
      ${button(item, 'inspector.moveDown', moveTo(index + 1), ArrowDown, { disabled: index === length - 1 })}
      ${button(item, 'inspector.remove', remove, Minus)}
    </div>`;
    return itemRows(item, readonly ? '' : tools);
  };

  const body = (): unknown => {
    const shown = form.lengths.get(id) ?? PAGE;
    const keys = new Set<string | number>();
    first.slice(0, shown).forEach((item, index) => {
      const key = itemKey(item, index);
      keys.add(keys.has(key) ? index : key);
    });
    const showMore = (): void => {
      form.lengths.set(id, shown + PAGE);
      form.host.requestUpdate();
    };
    const next = form.growing.has(id) ? itemRows(nextItemSlot(list, length), '') : '';
    return html`<div class="items" id="${id}:items">
        ${repeat(keys, (key) => key, rowOf)}${next}
      </div>
      ${shown < length ? button(list, 'inspector.showMore', showMore) : ''}`;
  };

  return fold(
    list,
    length <= FEW,
    body,
    [readonly ? '' : button(list, 'inspector.addTo', add, Plus), tools],
    form.t('inspector.items', { count: length }),
  );
}

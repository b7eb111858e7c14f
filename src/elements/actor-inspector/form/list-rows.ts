import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { ArrowDown, ArrowUp, Minus, Plus } from 'lucide';
import { defaultValue } from '../../../core/components/field-values.js';
import type { ListField } from '../../../core/components/field.js';
import { button, editButton, fold, note } from './layout.js';
import { asList, distinct, idUnder, valueAt, type Edit, type Slot, type Value } from './slot.js';

const PAGE = 50;
/** A nested value with more entries than this starts closed. */
export const FEW = 16;

function itemSlot(list: Slot, index: number, key: string | number): Slot {
  const { item } = list.field as ListField;
  return {
    ...list,
    override: undefined,
    id: idUnder(list.id, key),
    label: `${item.label ?? list.form.t('inspector.item')} ${index + 1}`,
    field: item,
    values: distinct(list.values, `[${index}`, (items) => asList(items)[index]),
    update: (edit) =>
      list.update((items) =>
        asList(items).map((old, at) => (at === index ? (edit(old) ?? null) : old)),
      ),
  };
}

/** Items are keyed by their UUIDs where they have them, so that an open one stays open as it moves. */
function itemKey(item: Value, index: number): string | number {
  const id = valueAt(item, 'id');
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
  const isUneven = distinct(values, 'length', (items) => asList(items).length).length > 1;
  /** The item is found by its place, since its id may be new. */
  const focusItem = (index: number, selector: string): void =>
    form.focusIn(`${id}:items`, `:scope > :nth-child(${index + 1}) ${selector}`);

  const add = (): void => {
    const item = defaultValue((list.field as ListField).item) ?? null;
    if (!form.store(list, (items) => [...asList(items), item])) return;
    form.setOpen(id, true);
    form.setOpen(idUnder(id, itemKey(item, length)), true);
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
    const remove = (): unknown => form.store(list, (items) => asList(items).toSpliced(index, 1));
    const tools = html`<div class="item-tools">
      ${button(item, 'inspector.moveUp', moveTo(index - 1), ArrowUp, { disabled: !index })}
      ${button(item, 'inspector.moveDown', moveTo(index + 1), ArrowDown, { disabled: index === length - 1 })}
      ${button(item, 'inspector.remove', remove, Minus)}
    </div>`;
    return itemRows(item, readonly ? '' : tools);
  };

  const body = (): unknown => {
    if (isUneven) {
      const useFirst = editButton(list, 'inspector.useFirst', () => first);
      return note(form.t('inspector.uneven'), undefined, useFirst);
    }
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
    return html`<div class="items" id="${id}:items">${repeat(keys, (key) => key, rowOf)}</div>
      ${shown < length ? button(list, 'inspector.showMore', showMore) : ''}`;
  };

  return fold(
    list,
    length <= FEW,
    body,
    [readonly ? '' : button(list, 'inspector.addTo', add, Plus), tools],
    form.t(isUneven ? 'inspector.mixed' : 'inspector.items', { count: length }),
  );
}

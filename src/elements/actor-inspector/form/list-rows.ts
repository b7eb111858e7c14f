import { html } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { ArrowDown, ArrowUp, Minus, Plus } from 'lucide';
import { defaultValue } from '../../../core/components/field-values.js';
import type { ListField } from '../../../core/components/field.js';
import { iconButton } from '../../shared/icon.js';
import { groupRows, note, textButton } from './layout.js';
import { asConfig, asList, distinct, idUnder, type Edit, type Slot } from './slot.js';

const PAGE = 50;
/** A nested value with more entries than this starts closed. */
export const FEW = 16;

function itemSlot(list: Slot, index: number, key: string | number): Slot {
  const { item } = list.field as ListField;
  return {
    subject: list.subject,
    id: idUnder(list.id, key),
    key: list.key,
    label: `${item.label ?? list.subject.form.host.t('inspector.item')} ${index + 1}`,
    field: item,
    values: distinct(list.values, `[${index}`, (items) => asList(items)[index]),
    update: (edit) =>
      list.update((items) =>
        asList(items).map((old, at) => (at === index ? (edit(old) ?? null) : old)),
      ),
  };
}

/** Items are keyed by their ids where they have them, so that an open one stays open as it moves. */
function itemKeys(list: Slot): (string | number)[] {
  const seen = new Set<unknown>();
  const shown = list.subject.form.lengths.get(list.id) ?? PAGE;
  return asList(list.values[0])
    .slice(0, shown)
    .map((item, index) => {
      const { id } = asConfig(item);
      const isUsable = typeof id === 'string' && id.length > 20 && seen.size < seen.add(id).size;
      return isUsable ? id : index;
    });
}

export function listRows(
  list: Slot,
  tools: unknown,
  itemRows: (item: Slot, tools: unknown) => unknown,
): unknown {
  const { id, label, subject, values } = list;
  const { form, readonly } = subject;
  const { host } = form;
  const { length } = asList(values[0]);
  const isUneven = distinct(values, 'length', (items) => asList(items).length).length > 1;
  /** The item is found by its place, since its id may be new. */
  const focusItem = (index: number, selector: string): void =>
    form.focusIn(`${id}:items`, `:scope > :nth-child(${index + 1}) ${selector}`);

  const add = (): void => {
    const item = defaultValue((list.field as ListField).item) ?? null;
    if (!form.store(list, (items) => [...asList(items), item])) return;
    form.setOpen(id, true);
    form.setOpen(idUnder(id, (asConfig(item).id as string | undefined) ?? length), true);
    // Past a few pages, drawing every item to show the last would cost too much.
    if (length >= PAGE && length < PAGE * 10) form.lengths.set(id, length + 1);
    focusItem(length, ':is(input, select, textarea, .reference)');
  };
  const itemTools = (index: number, name: string): unknown => {
    const move = (by: number): void => {
      const to = index + by;
      const swap: Edit = (old) => {
        const items = asList(old);
        return items.with(index, items[to]!).with(to, items[index]!);
      };
      if (!form.store(list, swap)) return;
      const goesOnUp = by < 0 ? to > 0 : to === length - 1;
      focusItem(to, `.item-tools > :nth-child(${goesOnUp ? 1 : 2})`);
    };
    return html`<div class="item-tools">
      ${iconButton(host, {
        icon: ArrowUp,
        label: host.t('inspector.moveUp', { label: name }),
        disabled: !index,
        run: () => move(-1),
      })}
      ${iconButton(host, {
        icon: ArrowDown,
        label: host.t('inspector.moveDown', { label: name }),
        disabled: index === length - 1,
        run: () => move(1),
      })}
      ${iconButton(host, {
        icon: Minus,
        label: host.t('inspector.remove', { label: name }),
        run: () => form.store(list, (items) => asList(items).toSpliced(index, 1)),
      })}
    </div>`;
  };

  const body = (): unknown => {
    if (isUneven) {
      const copyFirst = (): unknown => form.store(list, () => values[0]);
      const action = readonly ? '' : textButton(host.t('inspector.useFirst'), copyFirst);
      return note(host.t('inspector.uneven'), 'hint', action);
    }
    const keys = itemKeys(list);
    const showMore = (): void => {
      form.lengths.set(id, keys.length + PAGE);
      host.requestUpdate();
    };
    const rowOf = (key: string | number, index: number): unknown => {
      const item = itemSlot(list, index, key);
      return itemRows(item, readonly ? '' : itemTools(index, item.label));
    };
    return html`<div class="items" id="${id}:items">${repeat(keys, (key) => key, rowOf)}</div>
      ${keys.length < length ? textButton(host.t('inspector.showMore'), showMore) : ''}`;
  };

  const adder = { icon: Plus, label: host.t('inspector.addTo', { label }), run: add };
  const detail = isUneven
    ? host.t('inspector.mixed')
    : host.t('inspector.items', { count: length });
  return groupRows(
    list,
    [readonly ? '' : iconButton(host, adder), tools],
    body,
    length <= FEW,
    detail,
  );
}

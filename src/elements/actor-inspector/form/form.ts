import type { Field } from '../../../core/components/field.js';
import { entryProblem } from '../../../core/components/validate.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { Gesture } from '../../../core/history/gesture.js';
import type { Message, MessageParams } from '../../../core/messages/format.js';
import { ProjectError } from '../../../core/project-error.js';
import { causeText } from '../../../core/thrown.js';
import { askFirst } from '../../shared/ask-first.js';
import type { Panel } from '../../shared/panel.js';
import { announce } from '../../../tools/announce.js';
import type { StringKey } from '../../strings/strings.js';
import type { MountedWidget } from './mounted-widget.js';
import type { Edit, MakePatch, Values } from './values.js';

export const CONTROL = ':is(input, select, textarea, button):enabled';

/** How much of a refused entry a notice repeats. */
const QUOTED_LENGTH = 40;

/** A value that the form can edit. */
export interface Editable {
  /** The id of its control. It stays the same from one selection to the next. */
  readonly id: string;
  readonly label: string;
  readonly field: Field;
  /** Whether the field is only a guess from the value, and so no reason to refuse an entry. */
  readonly isInferred?: boolean;
  readonly readonly: boolean;
  /**
   * Patches the value that each actor has now, in the selection that this was made for. Throws
   * when it is refused.
   */
  patch(makePatch: MakePatch): void;
}

/** Text that is not stored yet. `edit` throws when the text is not a value. */
interface TypedEntry {
  readonly slot: Editable;
  readonly text: string;
  readonly edit: Edit;
}

/** Replaces the whole value, if its field takes the new one. */
function replacing({ field, isInferred }: Editable, edit: Edit): MakePatch {
  return (old) => {
    const value = edit(old);
    // The editor checks components, but not the fields that are made up for settings.
    const problem = value !== undefined && !isInferred && entryProblem(field, value);
    return problem ? refuse(problem) : { path: [], value };
  };
}

/** Refuses an entry. The form puts the field's label before the problem. */
export function refuse(problem: Message): never {
  throw new ProjectError('field.invalid', { path: '', problem });
}

/** What the inspector's controls hold besides the project, and their one way to edit it. */
export class Form {
  /** By slot id, as are the next three. */
  readonly entries = new Map<string, TypedEntry>();
  readonly errors = new Map<string, Message>();
  readonly widgets = new Map<string, MountedWidget>();
  /** How many items a long list shows. */
  readonly lengths = new Map<string, number>();
  /** Components that were edited under "From template", and stay there so as not to jump away. */
  readonly pinned = new Set<string>();
  /** The lists that show a row for an item which is not typed yet. */
  readonly growing = new Set<string>();
  /** What values with no definition were before the user edited them, by record and slot. */
  readonly earlierValues = new Map<string, Values>();
  /** The component that Add Component has just made a whole override of. */
  replaced: string | undefined;
  /** Changes with the selection, to key what must not outlive it. */
  generation = 0;
  /** Changes when asset paths may lead to other files. */
  assetsVersion = 0;
  readonly #open = new Map<string, boolean>();
  #gesture: Gesture | undefined;
  #lastEditedId: string | undefined;

  constructor(readonly host: Panel) {}

  get editor(): Editor {
    return this.host.editor;
  }

  t(key: StringKey, params?: MessageParams): string {
    return this.host.t(key, params);
  }

  isOpen(id: string, byDefault = false): boolean {
    return this.#open.get(id) ?? byDefault;
  }

  setOpen(id: string, open: boolean): void {
    this.#open.set(id, open);
    this.host.requestUpdate();
  }

  /** Makes an edit one undo step, or notes why it was refused. Returns whether it was taken. */
  store(slot: Editable, edit: Edit): boolean {
    return this.storePatch(slot, replacing(slot, edit));
  }

  /** As `store`, for an edit of one place inside the slot's value. */
  storePatch(slot: Editable, makePatch: MakePatch): boolean {
    const isStored = this.#try(slot, () => {
      const update = (): void => slot.patch(makePatch);
      if (this.#gesture?.active) this.#gesture.update(update);
      else this.editor.transact('set field', update);
    });
    this.endPreview('commit');
    if (isStored) this.announceChange(slot);
    return isStored;
  }

  /** Removes an item of a list, which may be a layer or a group that is in use. */
  removeItem(list: Editable, index: number): void {
    const remove = (): void => list.patch(() => ({ path: [index], value: undefined }));
    this.#try(list, () =>
      askFirst(this.host, 'set field', remove, () => this.announceChange(list)),
    );
  }

  announceChange({ label }: Editable): void {
    announce(this.editor, 'inspector.changed', { label });
  }

  /** Shows an edit in place of the previews before it. `store` or `endPreview` ends the step. */
  preview(slot: Editable, edit: Edit): void {
    this.#try(slot, () => {
      if (!this.#gesture?.active) this.#gesture = this.editor.beginGesture('set field');
      this.#gesture.update(() => slot.patch(replacing(slot, edit)));
    });
  }

  endPreview(how: 'commit' | 'cancel'): void {
    this.#gesture?.[how]();
  }

  /** Stores an entry on the actors that it was typed for. One that is refused stays, explained. */
  commit(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    if (!this.store(entry.slot, entry.edit)) this.entries.set(id, entry);
  }

  flush(): void {
    for (const id of [...this.entries.keys()]) if (!this.errors.has(id)) this.commit(id);
    for (const widget of this.widgets.values()) widget.flush();
    this.endPreview('commit');
  }

  /** Returns whether there was anything to drop. */
  discard(id: string): boolean {
    this.host.requestUpdate();
    const hadEntry = this.entries.delete(id);
    return this.errors.delete(id) || hadEntry;
  }

  /** Drops refusals that the user did not take back, and says which entries were lost and why. */
  abandon(ids: readonly string[]): void {
    const losses = ids.flatMap((id) => {
      const text = this.entries.get(id)?.text;
      const reason = this.errors.get(id);
      this.discard(id);
      if (text === undefined || !reason) return [];
      const quoted = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
      return this.t('inspector.notStored', { text: quoted, reason });
    });
    if (!losses.length) return;
    this.editor.notify({ key: 'inspector.losses', params: { losses: losses.join(' ') } }, 'error');
  }

  /** Drops all that belongs to the selection. What is open stays so. */
  reset(): void {
    this.abandon([...this.errors.keys()]);
    for (const held of [this.entries, this.widgets, this.lengths, this.pinned, this.growing]) {
      held.clear();
    }
    this.replaced = undefined;
    this.generation++;
  }

  /** Runs commands as one step, and says that it did. */
  act(label: string, commands: () => void, done: StringKey, params?: MessageParams): void {
    askFirst(this.host, label, commands, () => announce(this.editor, done, params));
  }

  /** Once the form is drawn, focuses the first control that `selector` finds, ready to type over. */
  focusIn(id: string, selector = CONTROL): void {
    void this.host.updateComplete.then(() => {
      const element = this.host.shadowRoot!.getElementById(id);
      const control = element?.querySelector<HTMLElement>(selector);
      control?.focus();
      if (control instanceof HTMLInputElement) control.select();
    });
  }

  #try(slot: Editable, run: () => void): boolean {
    const { id, label } = slot;
    if (slot.readonly) return false;
    if (id !== this.#lastEditedId) this.endPreview('commit');
    this.#lastEditedId = id;
    this.discard(id);
    try {
      run();
      return true;
    } catch (error) {
      const { key, params }: Message =
        error instanceof ProjectError
          ? error
          : { key: 'common.unexpected', params: { cause: causeText(error) } };
      this.errors.set(id, { key, params: { ...params, path: params?.path || label } });
      return false;
    } finally {
      this.#showNotes(id);
    }
  }

  /** An edit may add a line under its field, a refusal or an override, which must not go unseen. */
  #showNotes(id: string): void {
    void this.host.updateComplete.then(() => {
      const root = this.host.shadowRoot!;
      const notes = root.activeElement?.id === id ? root.getElementById(`${id}:notes`) : null;
      if (notes?.childElementCount) notes.scrollIntoView({ block: 'nearest' });
    });
  }
}

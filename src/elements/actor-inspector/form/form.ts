import { entryProblem } from '../../../core/components/validate.js';
import type { Editor } from '../../../core/editor/editor.js';
import type { Gesture } from '../../../core/editor/timeline.js';
import type { Message, MessageParams } from '../../../core/messages/format.js';
import { ProjectError } from '../../../core/project-error.js';
import type { Panel } from '../../shared/panel.js';
import { announce } from '../../shared/selection-actions.js';
import type { StringKey } from '../../strings/strings.js';
import type { Edit, Slot } from './slot.js';
import type { MountedWidget } from './widget-control.js';

export const CONTROL = ':is(input, select, textarea, button):enabled';

/** Text that is not stored yet. `edit` throws when the text is not a value. */
interface Draft {
  readonly slot: Slot;
  readonly text: string;
  readonly edit: Edit;
}

/** Refuses an entry. The form puts the field's label before the problem. */
export function refuse(problem: Message): never {
  throw new ProjectError('field.invalid', { path: '', problem });
}

/** What the inspector's controls hold besides the project, and their one way to edit it. */
export class Form {
  /** By slot id, as are the next three. */
  readonly drafts = new Map<string, Draft>();
  readonly errors = new Map<string, Message>();
  readonly widgets = new Map<string, MountedWidget>();
  /** How many items a long list shows. */
  readonly lengths = new Map<string, number>();
  /** Components that were edited under "From template", and stay there so as not to jump away. */
  readonly pinned = new Set<string>();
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
  store(slot: Slot, edit: Edit): boolean {
    const isStored = this.#try(slot, edit, (update) => {
      if (this.#gesture?.active) this.#gesture.update(update);
      else this.editor.transact('set field', update);
    });
    this.endPreview('commit');
    if (isStored) announce(this.editor, 'inspector.changed', { label: slot.label });
    return isStored;
  }

  /** Shows an edit in place of the previews before it. `store` or `endPreview` ends the step. */
  preview(slot: Slot, edit: Edit): void {
    this.#try(slot, edit, (update) => {
      if (!this.#gesture?.active) this.#gesture = this.editor.beginGesture('set field');
      this.#gesture.update(update);
    });
  }

  endPreview(how: 'commit' | 'cancel'): void {
    this.#gesture?.[how]();
  }

  /** Stores a draft on the actors that it was typed for. One that is refused stays, explained. */
  commit(id: string): void {
    const draft = this.drafts.get(id);
    if (!draft) return;
    this.drafts.delete(id);
    if (!this.store(draft.slot, draft.edit)) this.drafts.set(id, draft);
  }

  flush(): void {
    for (const id of [...this.drafts.keys()]) if (!this.errors.has(id)) this.commit(id);
    for (const widget of this.widgets.values()) widget.flush();
    this.endPreview('commit');
  }

  /** Returns whether there was anything to drop. */
  discard(id: string): boolean {
    this.host.requestUpdate();
    return [this.drafts.delete(id), this.errors.delete(id)].includes(true);
  }

  /** Drops all that belongs to the selection. What is open stays so. */
  reset(): void {
    for (const map of [this.drafts, this.errors, this.widgets, this.lengths, this.pinned])
      map.clear();
    this.replaced = undefined;
    this.generation++;
  }

  /** Runs commands as one step, and says that it did. */
  act(label: string, commands: () => void, done: StringKey, params?: MessageParams): void {
    this.editor.transact(label, commands);
    announce(this.editor, done, params);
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

  #try(slot: Slot, edit: Edit, run: (update: () => void) => void): boolean {
    const { id, field, label } = slot;
    if (slot.readonly) return false;
    if (id !== this.#lastEditedId) this.endPreview('commit');
    this.#lastEditedId = id;
    this.discard(id);
    // The editor checks defined fields, but knows nothing of inferred ones.
    const checked: Edit = (old) => {
      const value = edit(old);
      const problem = value !== undefined && entryProblem(field, value);
      return problem ? refuse(problem) : value;
    };
    try {
      run(() => slot.update(checked));
      return true;
    } catch (error) {
      const { key, params }: Message =
        error instanceof ProjectError
          ? error
          : { key: 'common.unexpected', params: { cause: String(error) } };
      this.errors.set(id, { key, params: { ...params, path: params?.path || label } });
      void this.host.updateComplete.then(() => {
        const root = this.host.shadowRoot!;
        if (root.activeElement?.id !== id) return;
        root.getElementById(`${id}:notes`)?.scrollIntoView({ block: 'nearest' });
      });
      return false;
    }
  }
}

import { ContextEvent } from '@lit/context';
import type { PropertyDeclarations } from 'lit';
import type { Editor } from '../../core/editor/editor.js';
import { editorContext } from '../context.js';
import type { ActionPlace } from './actions/action.js';
import { actionButtons, openActionMenu } from './actions/controls.js';
import { openDialog, type DialogOptions } from './dialog.js';
import { EditorElement } from './editor-element.js';
import { pageEditor, waitingEditor } from './page-editor.js';
import { pick, type PickerOptions } from './picker.js';
import type { Anchor } from './popup.js';

/**
 * The base of every panel, ours and a host's. It finds its editor by `for`, by nesting or on the
 * page, renders again when that changes, and has the theme, the strings and the actions' keys.
 */
export abstract class Panel extends EditorElement {
  static override properties: PropertyDeclarations = {
    for: { reflect: true },
    editor: { attribute: false, noAccessor: true },
  };

  /** The id of the `<scene-editor>` to show, when the panel is not inside it. */
  declare for: string | null | undefined;
  #assigned: Editor | undefined;
  #found: Editor | undefined;
  #stopContext: (() => void) | undefined;

  /** The editor that the panel shows. Setting one overrides `for` and nesting; undefined ends that. */
  get editor(): Editor {
    return this.#found ?? waitingEditor();
  }

  set editor(editor: Editor | undefined) {
    this.#assigned = editor;
    this.#bind();
  }

  /** For `render`: a button for each action that names this place and applies now. */
  actionButtons(place: ActionPlace): unknown {
    return actionButtons(this, place);
  }

  /** Opens a menu of the actions that name this place. `label` is for screen readers. */
  openActionMenu(place: ActionPlace, anchor: Anchor, label: string): void {
    openActionMenu(this, place, anchor, label);
  }

  /** Opens a searchable list. Resolves to the chosen value, or undefined when it is dismissed. */
  pick<Value>(anchor: Anchor, options: PickerOptions<Value>): Promise<Value | undefined> {
    return pick(this, anchor, options);
  }

  /** Opens a modal dialog. Resolves to the chosen button's answer, or undefined when it is dismissed. */
  ask<Answer extends string>(options: DialogOptions<Answer>): Promise<Answer | undefined> {
    return openDialog(this, options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Providers announce themselves. Capturing hears even those that an outer provider answers.
    this.ownerDocument.addEventListener(
      'context-provider',
      () => this.isConnected && this.#bind(),
      {
        capture: true,
        signal: this.whileConnected,
      },
    );
    this.#bind();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopContext?.();
  }

  override requestUpdate(...args: Parameters<EditorElement['requestUpdate']>): void {
    super.requestUpdate(...args);
    if (args[0] === 'for') this.#bind();
  }

  #bind(): void {
    this.#stopContext?.();
    this.#stopContext = undefined;
    if (this.#assigned || !this.isConnected) return this.#show(this.#assigned);
    if (this.for) {
      const root = this.getRootNode() as Document | ShadowRoot;
      const target = root.getElementById(this.for) ?? this.ownerDocument.getElementById(this.for);
      return this.#show((target as Partial<Panel> | null)?.editor);
    }
    let isAnswered = false;
    const answer = (editor: Editor, stop?: () => void): void => {
      if (stop !== this.#stopContext) this.#stopContext?.();
      this.#stopContext = stop;
      isAnswered = true;
      this.#show(editor);
    };
    this.dispatchEvent(new ContextEvent(editorContext, this, answer, true));
    // A `<scene-editor>` that is not defined yet cannot answer.
    if (!isAnswered) this.#show(this.closest('scene-editor') ? undefined : pageEditor());
  }

  #show(editor: Editor | undefined): void {
    if (editor === this.#found) return;
    this.#found = editor;
    this.followEditor();
    if (this.isConnected) this.onEditorEvent({ type: 'open' });
  }
}

import { LitElement, type CSSResultGroup } from 'lit';
import type { Editor } from '../../core/editor/editor.js';
import type { EditorEvent } from '../../core/editor/events.js';
import type { Message, MessageParams } from '../../core/messages/format.js';
import { ProjectError } from '../../core/project-error.js';
import { causeText } from '../../core/thrown.js';
import { Strings, type ExtensionKey, type StringKey } from '../strings/strings.js';
import type { Action, ActionContext, Hint } from './actions/action.js';
import { Actions } from './actions/actions.js';
import { editorActions } from './actions/editor-actions.js';
import { selectionActions } from './actions/selection-actions.js';
import { stageTop } from './clipboard.js';
import { ConnectedHosts } from './connected-hosts.js';
import { controlStyles } from './controls.styles.js';
import type { EditorHost } from './editor-host.js';
import { addFloating } from './floating.js';
import { Notices } from './notices.js';
import { reviewActions } from './review/review-actions.js';
import { isTyping, pressesControl } from './shortcuts.js';
import { themeStyles } from './theme.styles.js';

export type Service = new (editor: Editor) => { subscribe(listener: () => void): () => void };

/** What `<scene-editor>` and the panels share: the theme, the strings and the actions' keys. */
export abstract class EditorElement extends LitElement implements EditorHost {
  static override styles: CSSResultGroup = [themeStyles, controlStyles];

  /** @internal Holds menus, dialogs and notices, apart from what `render` manages. */
  readonly floating: HTMLElement = document.createElement('div');
  /** @internal A live region speaks only if it was in the page before its text came. */
  readonly liveRegion: HTMLElement = addFloating(this, 'div', 'visually-hidden');
  #connection: AbortController | undefined;
  #stops: (() => void)[] = [];

  abstract get editor(): Editor;

  /** Aborts when the element leaves the page. */
  get whileConnected(): AbortSignal {
    return this.#connection!.signal;
  }

  override connectedCallback(): void {
    this.#connection = new AbortController();
    super.connectedCallback();
    this.followEditor();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection?.abort();
    this.followEditor();
    for (const dialog of this.floating.querySelectorAll('dialog')) dialog.close();
    for (const popup of this.floating.querySelectorAll('[popover]')) popup.remove();
  }

  /** The wording of a key of the string table, ours or an extension's, with its `{params}` filled in. */
  t<Key extends string>(key: StringKey | ExtensionKey<Key>, params?: MessageParams): string {
    return this.format({ key, params });
  }

  /** The wording of a message, such as a `ProjectError`. */
  format(message: Message): string {
    return this.editor.service(Strings).format(message);
  }

  /** Runs what the user asked for, and tells them if it throws or rejects. */
  attempt<Result>(action: () => Result): Result | undefined {
    const { editor } = this;
    const fail = (error: unknown): undefined => {
      if (error instanceof ProjectError) return void editor.notify(error, 'error');
      console.error(error);
      editor.notify({ key: 'common.unexpected', params: { cause: causeText(error) } }, 'error');
    };
    try {
      const result = action();
      return result instanceof Promise ? (result.catch(fail) as Result) : result;
    } catch (error) {
      return fail(error);
    }
  }

  /** @internal What the actions that are asked for in this element work on. */
  actionContext(): ActionContext {
    const { editor } = this;
    return {
      editor,
      panel: this,
      selection: editor.selection,
      destination: stageTop(editor),
      anchor: this,
    };
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    this.floating.className = 'floating';
    this.liveRegion.role = 'status';
    root.append(this.floating);
    this.renderOptions.renderBefore = this.floating;
    // Typing in one of our fields is not an `input` of the host's form.
    root.addEventListener('input', (event) => {
      if ((event.target as Node).getRootNode() === root) event.stopPropagation();
    });
    root.addEventListener('keydown', (event) => {
      // What the page slots in is the page's own.
      if ((event.target as Node).getRootNode() === root) this.#onKeyDown(event as KeyboardEvent);
    });
    return root;
  }

  /** @internal The actions that this kind of element brings to its editor. */
  protected ownActions(): readonly Action[] {
    return [];
  }

  /** @internal Its lines for the shortcut sheet, which come with its actions. */
  protected ownHints(): readonly Hint[] {
    return [];
  }

  /** @internal Whether a key that is pressed here may run an action. */
  protected acceptsKey(event: KeyboardEvent, action: Action): boolean {
    return !pressesControl(event) && (!!action.whileTyping || !isTyping(event));
  }

  /** The editor's services that it renders again for, such as `Player` or `Problems`. */
  protected shownServices(): Service[] {
    return [];
  }

  /** Hears the editor while connected. A change of editor arrives as an `open` event. */
  protected onEditorEvent(event: EditorEvent): void {
    if (event.type !== 'notice' && event.type !== 'request') this.requestUpdate();
  }

  /** Subscribes to the current `editor`, or to none when disconnected. */
  protected followEditor(): void {
    for (const stop of this.#stops.splice(0)) stop();
    if (!this.isConnected) return;
    const { editor } = this;
    const actions = [...editorActions, ...selectionActions, ...reviewActions, ...this.ownActions()];
    editor.service(Actions).provide(actions, this.ownHints());
    // Made for its subscription, which shows notices from then on.
    editor.service(Notices);
    this.#stops = [
      editor.subscribe((event) => this.onEditorEvent(event)),
      editor.service(ConnectedHosts).add(this),
      ...[Strings, Actions, ...this.shownServices()].map((service: Service) =>
        editor.service(service).subscribe(() => this.requestUpdate()),
      ),
    ];
    this.requestUpdate();
  }

  #onKeyDown(event: KeyboardEvent): void {
    // A panel inside this element has had its own turn.
    if (event.target instanceof EditorElement) return;
    this.editor.service(Actions).press(event, this, (action) => this.acceptsKey(event, action));
  }
}

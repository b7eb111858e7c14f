import type { Editor } from '../../../core/editor/editor.js';
import { Tools } from '../../../tools/tools.js';
import type { EditorHost } from '../editor-host.js';
import { ConnectedHosts } from '../connected-hosts.js';
import { isFree, matchesKeys, readingsOf } from '../shortcuts.js';
import type { Action, ActionContext, ActionPlace, Hint } from './action.js';
import { toolAction } from './tool-actions.js';

/** An action that applies now, bound to where it was asked for. */
export interface Offer {
  readonly action: Action;
  readonly group: string | undefined;
  /** In the user's language. */
  readonly label: string;
  readonly keys: readonly string[];
  readonly enabled: boolean;
  /** Undefined unless the action is a switch. */
  readonly checked: boolean | undefined;
  run(given?: Partial<ActionContext>): void;
}

const PICKER_WIDTH = 280;
const PICKER_DROP = 40;

/** The keys that make the browser raise a clipboard event, which then runs the action. */
export const CLIPBOARD_KEYS: Readonly<Record<string, string>> = {
  cut: '$mod+x',
  copy: '$mod+c',
  paste: '$mod+v',
};

/** Where nothing was pointed at, a menu or picker opens near the top of the panel. */
function anchored(context: ActionContext): ActionContext {
  if (context.anchor !== context.panel) return context;
  const { left, top, width } = context.panel.getBoundingClientRect();
  const x = left + Math.max(0, width - PICKER_WIDTH) / 2;
  return { ...context, anchor: { x, y: Math.max(0, top) + PICKER_DROP } };
}

/** One editor's table of actions: `editor.service(Actions)`. */
export class Actions {
  static readonly serviceKey = 'scene-elements/Actions';
  readonly #editor: Editor;
  readonly #builtIn = new Map<string, Action>();
  readonly #faulty = new WeakSet<Action>();
  #removeBuiltIn: (() => void) | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    editor.service(Tools).subscribe(() => this.#publishBuiltIn());
    this.#publishBuiltIn();
  }

  /** Every action, whether or not it applies now. A panel's own come when it joins the editor. */
  get all(): Action[] {
    return [...this.#editor.registry('actions').items].map(([id, action]) =>
      action.id === id ? action : { ...action, id },
    );
  }

  get(id: string): Action | undefined {
    return this.all.find((action) => action.id === id);
  }

  /** The keys that an action has now. */
  keysOf({ id, keys = [] }: Action): readonly string[] {
    return this.#editor.registry('keys').get(id) ?? keys;
  }

  /** Runs an action as if the user had chosen it. Returns false if it is missing or does not apply. */
  run(id: string, given?: Partial<ActionContext>): boolean {
    const offer = this.offer(id, given);
    if (!offer?.enabled) return false;
    offer.run();
    return true;
  }

  /** The action of that id, if it applies now. */
  offer(id: string, given?: Partial<ActionContext>): Offer | undefined {
    const action = this.get(id);
    return action && this.#offer(action, given);
  }

  /** The actions that apply now: those of one place, or all. */
  offers(place?: ActionPlace, given?: Partial<ActionContext>): Offer[] {
    return this.all
      .filter(({ places }) => place === undefined || places?.includes(place))
      .flatMap((action) => this.#offer(action, { ...given, place }) ?? []);
  }

  /** Tells when the actions or their keys have changed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    const stopActions = this.#editor.registry('actions').subscribe(listener);
    const stopKeys = this.#editor.registry('keys').subscribe(listener);
    return () => {
      stopActions();
      stopKeys();
    };
  }

  /** @internal Adds a panel's own actions and hints, unless another panel has brought them. */
  provide(actions: readonly Action[], hints: readonly Hint[]): void {
    const missing = actions.filter(({ id }) => !this.#builtIn.has(id));
    if (!missing.length) return;
    for (const action of missing) this.#builtIn.set(action.id, action);
    this.#editor.registry('hints').addBuiltIn(hints.map((hint) => [hint.id, hint]));
    this.#publishBuiltIn();
  }

  /** @internal Runs the action that a key names, among those that `accepts` lets through. */
  press(event: KeyboardEvent, panel: EditorHost, accepts: (action: Action) => boolean): void {
    if (!isFree(event)) return;
    const actions = this.#byPriority().filter(
      (action) => accepts(action) && (action.within?.includes(panel.localName) ?? true),
    );
    for (const reading of readingsOf(event)) {
      for (const action of actions) {
        const keys = this.keysOf(action).find((each) => matchesKeys(reading, each));
        const offer = keys && this.#offer(action, { panel });
        if (!offer) continue;
        if (keys === CLIPBOARD_KEYS[action.id]) return;
        event.preventDefault();
        event.stopPropagation();
        if (offer.enabled) offer.run();
        return;
      }
    }
  }

  /** Of two that share a key, a rebound one wins, and else the later: a host's, a tool's, ours. */
  #byPriority(): Action[] {
    const rebound = this.#editor.registry('keys').items;
    const rank = ({ id }: Action): number => (rebound.has(id) ? 0 : 1);
    return this.all.reverse().sort((a, b) => rank(a) - rank(b));
  }

  #offer(action: Action, given: Partial<ActionContext> = {}): Offer | undefined {
    const panel = this.#panelFor(action, given.panel);
    if (!panel) return undefined;
    const context = { ...panel.actionContext(), ...given, panel };
    try {
      if (action.when && !action.when(context)) return undefined;
      return {
        action,
        group: action.group,
        label: panel.format({ key: action.label }),
        keys: this.keysOf(action),
        enabled: action.enabled?.(context) ?? true,
        checked: action.checked?.(context),
        run: (more) => void panel.attempt(() => action.run(anchored({ ...context, ...more }))),
      };
    } catch (error) {
      // One faulty action must not take its menu along, nor fill the console on every render.
      if (!this.#faulty.has(action)) console.error(`The action “${action.id}” failed.`, error);
      this.#faulty.add(action);
      return undefined;
    }
  }

  #panelFor({ within }: Action, asking: EditorHost | undefined): EditorHost | undefined {
    if (asking && (!within || within.includes(asking.localName))) return asking;
    const hosts = this.#editor.service(ConnectedHosts);
    return within ? hosts.find(within) : hosts.main;
  }

  #publishBuiltIn(): void {
    const tools = [...this.#editor.registry('tools').items.values()].map(toolAction);
    const actions = [...this.#builtIn.values(), ...tools];
    this.#removeBuiltIn?.();
    this.#removeBuiltIn = this.#editor
      .registry('actions')
      .addBuiltIn(actions.map((action) => [action.id, action]));
  }
}

import type { Editor } from '../core/editor/editor.js';
import { allows, mayEditStage } from '../core/editor/permissions.js';
import type { Registry } from '../core/extensions/registry.js';
import { Listeners } from '../core/listeners.js';
import { handTool } from './hand-tool.js';
import { colliderHandles } from './handles/collider-handles.js';
import { pointHandles } from './handles/point-handles.js';
import { referenceHandles } from './handles/reference-handles.js';
import { rotateHandle, scaleHandles } from './handles/transform-handles.js';
import { pointerTool } from './pointer-tool.js';
import { templateTool } from './template-tool.js';
import type { Tool } from './tool.js';
import { zoomTool } from './zoom-tool.js';

declare module '../core/extensions/extension.js' {
  interface Contributions {
    tools: Tool;
  }
}

const BUILT_IN = [handTool, pointerTool, zoomTool, templateTool];
const BUILT_IN_HANDLES = [
  rotateHandle,
  scaleHandles,
  colliderHandles,
  referenceHandles,
  pointHandles,
];

const ENDS_LOAN = new Set(['tool', 'selection', 'sceneId', 'templateId', 'allowed']);

/** One editor's tools: `editor.service(Tools)`. */
export class Tools {
  static readonly serviceKey = 'scene-elements/Tools';
  readonly #editor: Editor;
  readonly #tools: Registry<Tool>;
  readonly #listeners = new Listeners<void>();
  #loan: { readonly tool: Tool; readonly ended: (() => void) | undefined } | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#tools = editor.registry('tools');
    this.#tools.addBuiltIn(BUILT_IN.map((tool) => [tool.id, tool]));
    this.#tools.subscribe(() => this.#listeners.emit());
    editor.subscribe((event) => {
      const isInterrupted = event.type === 'view' && event.keys.some((key) => ENDS_LOAN.has(key));
      if (isInterrupted || event.type === 'open' || !editor.editable) this.giveBack();
    });
    editor.registry('handles').addBuiltIn(BUILT_IN_HANDLES.map((each) => [each.id, each]));
  }

  /** Those that the host allows, less those that edit while the project cannot be edited. */
  get available(): Tool[] {
    const editor = this.#editor;
    const isEditable = mayEditStage(editor);
    return [...this.#tools.items.values()].filter(
      (tool) => (isEditable || tool.viewOnly) && allows(editor, 'tools', tool.id),
    );
  }

  /** The one that `view.state.tool` names, or a stand-in while that one is not available. */
  get active(): Tool {
    if (this.#loan) return this.#loan.tool;
    const { available } = this;
    const find = (id: string): Tool | undefined => available.find((tool) => tool.id === id);
    return find(this.#editor.view.state.tool) ?? find('pointer') ?? available[0] ?? handTool;
  }

  /** Adds a tool, or replaces the one with its id. Returns a function that removes it. */
  add(tool: Tool): () => void {
    return this.#tools.add([[tool.id, tool]]);
  }

  /**
   * Makes a tool that has no button the active one, until `giveBack`. Escape gives it back, and so
   * does a change of tool, selection or scene. `ended` is called either way.
   */
  borrow(tool: Tool, ended?: () => void): void {
    this.giveBack();
    this.#loan = { tool, ended };
    this.#listeners.emit();
  }

  get isBorrowed(): boolean {
    return !!this.#loan;
  }

  giveBack(): void {
    const loan = this.#loan;
    if (!loan) return;
    this.#loan = undefined;
    loan.ended?.();
    this.#listeners.emit();
  }

  /** Called when a tool is added, removed, borrowed or given back. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }
}

/** Whether the Template tool is on offer, and with it the other ways of placing. */
export function mayPlace(editor: Editor): boolean {
  return editor.service(Tools).available.some(({ id }) => id === templateTool.id);
}

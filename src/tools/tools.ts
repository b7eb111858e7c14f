import type { Editor } from '../core/editor/editor.js';
import { allows, mayEdit } from '../core/editor/permissions.js';
import { Listeners } from '../core/listeners.js';
import { handTool } from './hand-tool.js';
import { pointerTool } from './pointer-tool.js';
import { templateTool } from './template-tool.js';
import type { Tool } from './tool.js';
import { zoomTool } from './zoom-tool.js';

/** One editor's tools: `editor.service(Tools)`. */
export class Tools {
  static readonly serviceKey = 'scene-elements/Tools';
  readonly #editor: Editor;
  readonly #tools = new Map<string, Tool>();
  readonly #listeners = new Listeners<void>();

  constructor(editor: Editor) {
    this.#editor = editor;
    for (const tool of [handTool, pointerTool, zoomTool, templateTool]) this.add(tool);
  }

  /** Those that the host allows, less those that edit while the project cannot be edited. */
  get available(): Tool[] {
    const editor = this.#editor;
    const mayEditStage = mayEdit(editor, editor.scope!);
    return [...this.#tools.values()].filter(
      (tool) => (mayEditStage || tool.viewOnly) && allows(editor, 'tools', tool.id),
    );
  }

  /** The one that `view.state.tool` names, or a stand-in while that one is not available. */
  get active(): Tool {
    const { available } = this;
    const find = (id: string): Tool | undefined => available.find((tool) => tool.id === id);
    return find(this.#editor.view.state.tool) ?? find('pointer') ?? available[0] ?? handTool;
  }

  /** Adds a tool, or replaces the one with its id. Returns a function that removes it. */
  add(tool: Tool): () => void {
    this.#tools.set(tool.id, tool);
    this.#listeners.emit();
    return () => {
      if (this.#tools.get(tool.id) === tool) this.#tools.delete(tool.id);
      this.#listeners.emit();
    };
  }

  /** Called when a tool is added or removed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#listeners.add(listener);
  }
}

/** Whether the Template tool is on offer, and with it the other ways of placing. */
export function mayPlace(editor: Editor): boolean {
  return editor.service(Tools).available.includes(templateTool);
}

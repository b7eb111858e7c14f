import type { Editor } from '../core/editor/editor.js';
import { allows, mayEditStage } from '../core/editor/permissions.js';
import type { Registry } from '../core/extensions/registry.js';
import { handTool } from './hand-tool.js';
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
const BUILT_IN_HANDLES = [rotateHandle, scaleHandles];

/** One editor's tools: `editor.service(Tools)`. */
export class Tools {
  static readonly serviceKey = 'scene-elements/Tools';
  readonly #editor: Editor;
  readonly #tools: Registry<Tool>;

  constructor(editor: Editor) {
    this.#editor = editor;
    this.#tools = editor.registry('tools');
    this.#tools.addBuiltIn(BUILT_IN.map((tool) => [tool.id, tool]));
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
    const { available } = this;
    const find = (id: string): Tool | undefined => available.find((tool) => tool.id === id);
    return find(this.#editor.view.state.tool) ?? find('pointer') ?? available[0] ?? handTool;
  }

  /** Adds a tool, or replaces the one with its id. Returns a function that removes it. */
  add(tool: Tool): () => void {
    return this.#tools.add([[tool.id, tool]]);
  }

  /** Called when a tool is added or removed. Returns a function that ends that. */
  subscribe(listener: () => void): () => void {
    return this.#tools.subscribe(listener);
  }
}

/** Whether the Template tool is on offer, and with it the other ways of placing. */
export function mayPlace(editor: Editor): boolean {
  return editor.service(Tools).available.some(({ id }) => id === templateTool.id);
}

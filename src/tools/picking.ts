import type { Editor } from '../core/editor/editor.js';
import { mayEdit } from '../core/editor/permissions.js';
import { idOf, targetIn, type Target } from '../core/model/target.js';
import type { Point } from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import type { Box } from '../render/box.js';
import { announce } from './announce.js';
import type { ToolContext } from './tool.js';

export function targetOf(editor: Editor, id: string): Target {
  return targetIn(editor.scope!, id);
}

export function selectedIds(editor: Editor): ReadonlySet<string> {
  return editor.selection.idsIn(editor.scope!);
}

/** The last to be selected, if the viewport shows it. */
export function lastSelected(editor: Editor): SceneNode | undefined {
  const last = editor.selection.targets.at(-1);
  const id = last && idOf(last);
  return id !== undefined && selectedIds(editor).has(id) ? editor.stage?.node(id) : undefined;
}

/** Selects, and tells screen readers. */
export function select(editor: Editor, ids: Iterable<string>): void {
  editor.select(Array.from(ids, (id) => targetOf(editor, id)));
  const name = lastSelected(editor)?.name ?? '';
  announce(editor, 'viewport.selected', { count: editor.selection.size, name });
}

/** Answers what a click or a marquee means, for the stage and the selection as they are now. */
export class Picker {
  readonly #context: ToolContext;
  readonly #stage;
  readonly #selected;
  readonly #locked;
  /** The instances that the user has gone into. */
  readonly #entered: ReadonlySet<string>;

  constructor(context: ToolContext) {
    const { editor } = (this.#context = context);
    this.#stage = editor.stage;
    this.#selected = selectedIds(editor);
    this.#locked = editor.view.state.locked.idsIn(editor.scope!);
    const entered = this.lineage(lastSelected(editor)?.parentId);
    if (editor.scope === null) entered.push(editor.view.state.templateId!);
    this.#entered = new Set(entered);
  }

  /** An actor and its ancestors, nearest first. */
  lineage(id: string | null | undefined): string[] {
    const node = id == null ? undefined : this.#stage?.node(id);
    return node ? [node.id, ...this.lineage(node.parentId)] : [];
  }

  isFree(id: string): boolean {
    return !this.#locked.size || !this.lineage(id).some((each) => this.#locked.has(each));
  }

  /** Whether a press on it is a press on the selection. An open template's children come first. */
  isHeld(id: string): boolean {
    const { templateId } = this.#context.editor.view.state;
    return this.lineage(id).some(
      (each) => this.#selected.has(each) && (each === id || each !== templateId),
    );
  }

  /** The unlocked actors that draw at a point, top first. */
  at(point: Point): string[] {
    return this.#context.geometry.actorsAt(point).filter((id) => this.isFree(id));
  }

  /** What a marquee takes. Crossing a group's bare origin must not take all that is in the group. */
  within(box: Box, except: readonly string[] = []): string[] {
    const { geometry } = this.#context;
    const isGroup = (id: string): boolean => !geometry.bounds(id) && !!geometry.branchBounds(id);
    return geometry
      .actorsIn(box)
      .filter((id) => !except.includes(id) && !isGroup(id) && this.isFree(id))
      .map((id) => this.owner(id));
  }

  /** The root of the instance that an actor is part of, short of any that has been gone into. */
  owner(id: string): string {
    const stage = this.#stage!;
    const { parentId, templateId } = stage.node(id)!;
    if (parentId === null || this.#selected.has(id) || this.#entered.has(parentId)) return id;
    const parentTemplateId = stage.project.templates.get(templateId)?.parentId;
    const isInherited = parentTemplateId && parentTemplateId === stage.node(parentId)?.templateId;
    return isInherited ? this.owner(parentId) : id;
  }

  /** The selected actors that can be moved and that no other of them carries. */
  movable(): SceneNode[] {
    const nodes: SceneNode[] = [];
    const { editor } = this.#context;
    for (const id of mayEdit(editor, editor.scope!) ? this.#selected : []) {
      const node = this.#stage?.node(id);
      const isCarried = this.lineage(node?.parentId).some((each) => this.#selected.has(each));
      if (node && !isCarried && this.isFree(id)) nodes.push(node);
    }
    return nodes;
  }
}

import type { Editor } from '../core/editor/editor.js';
import { mayEditStage } from '../core/editor/permissions.js';
import { idOf, targetIn, type Target } from '../core/model/target.js';
import type { Point } from '../core/resolve/matrix.js';
import type { SceneNode } from '../core/resolve/scene-source.js';
import { boxAround, rectOf, type Box } from '../render/box.js';
import type { PickOptions } from '../render/scene-geometry.js';
import { announce } from './announce.js';
import type { ToolContext, ToolPointer } from './tool.js';

/** How many CSS pixels a finger may miss something small by. */
const TOUCH_SLACK = 16;

export function targetOf(editor: Editor, id: string): Target {
  return targetIn(editor.scope!, id);
}

export function selectedIds(editor: Editor): ReadonlySet<string> {
  return editor.selection.idsIn(editor.scope);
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
    this.#locked = editor.view.state.locked.idsIn(editor.scope);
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

  /** The unlocked actors that show at a point, top first. With `box`, their clear parts count too. */
  at(pointer: Point & { touch?: boolean }, by: PickOptions['by'] = 'pixels'): string[] {
    const find = (slack?: number): string[] =>
      this.#context.geometry.actorsAt(pointer, { by, slack }).filter((id) => this.isFree(id));
    const hits = find();
    // A finger reaches for small things nearby, unless it is right on one.
    const isOnSmall = hits[0] !== undefined && this.#isUnderFingerSize(hits[0]);
    return pointer.touch && !isOnSmall ? find(TOUCH_SLACK) : hits;
  }

  /** What a click would select: the top actor's owner, or with Ctrl that actor itself. */
  clickedAt(pointer: ToolPointer): string | undefined {
    const [top] = this.at(pointer);
    return top === undefined || pointer.mod ? top : this.owner(top);
  }

  /** Whether an actor is wider or taller than the view. */
  overflows(id: string): boolean {
    const { viewSize } = this.#context;
    const { x, y } = this.#sizeOnScreen(id);
    return x > viewSize.x || y > viewSize.y;
  }

  /** Whether it overflows the view and could fill most of it, so that it looks like empty space. */
  isBackdrop(id: string): boolean {
    const { viewSize } = this.#context;
    const { x, y } = this.#sizeOnScreen(id);
    const share = Math.min(1, x / viewSize.x) * Math.min(1, y / viewSize.y);
    return share > 0.5 && this.overflows(id);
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
  *movable(): Generator<SceneNode> {
    const { editor } = this.#context;
    for (const id of mayEditStage(editor) ? this.#selected : []) {
      const node = this.#stage?.node(id);
      const isCarried = this.lineage(node?.parentId).some((each) => this.#selected.has(each));
      if (node && !isCarried && this.isFree(id)) yield node;
    }
  }

  #sizeOnScreen(id: string): Point {
    const { geometry, camera } = this.#context;
    const [, , width, height] = rectOf(
      geometry.bounds(id) ?? geometry.colliderBounds(id) ?? boxAround(0, 0),
    );
    return { x: width * camera.zoom, y: height * camera.zoom };
  }

  #isUnderFingerSize(id: string): boolean {
    const { x, y } = this.#sizeOnScreen(id);
    return Math.min(x, y) < TOUCH_SLACK * 2;
  }
}

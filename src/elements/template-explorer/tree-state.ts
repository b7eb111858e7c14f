import { createRef } from 'lit/directives/ref.js';
import type { Editor } from '../../core/editor/editor.js';
import { TargetSet } from '../../core/editor/target-set.js';
import { isStructural, type Change } from '../../core/model/change.js';
import { targetIn, type Target } from '../../core/model/target.js';
import { derivedTemplates } from '../../core/resolve/lineage.js';
import { WorkQueue } from '../../core/work-queue.js';
import { Actions } from '../shared/actions/actions.js';
import type { Panel } from '../shared/panel.js';
import { allows, mayEdit } from '../../core/editor/permissions.js';
import { announce } from '../../tools/announce.js';
import {
  cleanFolder,
  folderName,
  folderOf,
  moveFolder,
  parentFolder,
} from '../shared/template-folders.js';
import {
  folderItem,
  FOLDERS,
  keyOf,
  nameOf,
  nodeOf,
  ProjectForest,
  sceneItem,
  SCENES,
  targetOf,
  walk,
} from './forest.js';
import type { Forest, Item, Tree } from './forest.js';
import { groupKindOf } from './group-kinds.js';
import { Matches } from './matches.js';
import { Outline, type Row } from './outline.js';
import { ScrollWindow } from './scroll-window.js';
import { TemplateForest } from './template-forest.js';

const TILE_WIDTH = 76;

/** Whether a change can alter any row. Dragging an actor or editing its fields cannot. */
export function altersRows({ records, scenes, settings }: Change): boolean {
  for (const edits of records.values()) {
    for (const edit of edits.values()) {
      const { before, after } = edit;
      if (isStructural(edit) || before!.name !== after!.name) return true;
      if (before!.templateId !== after!.templateId) return true;
      if (folderOf(before) !== folderOf(after)) return true;
    }
  }
  return scenes.size > 0 || !!settings;
}

/** One tab's list: what is open, searched for and focused, and how rows become the selection. */
export class TreeState {
  readonly editor: Editor;
  readonly window: ScrollWindow;
  query = '';
  /** The template whose instances are listed. */
  usagesOf: string | undefined;
  matches: Matches | undefined;
  /** Scenes are not part of the editor's selection. */
  selectedScene: string | undefined;
  /** Nor are folders. */
  selectedFolder: string | undefined;
  renaming: Item | undefined;
  /** The field in which `renaming` is typed, while it is rendered. */
  readonly nameField = createRef<HTMLInputElement>();
  isPalette = false;
  /** The last selection made here, which needs no revealing. */
  ownSelection: TargetSet | undefined;
  /** To be scrolled into view by the next render. */
  wanted: Item | undefined;
  readonly #tree: Outline;
  readonly #palette: Outline;
  readonly #search = new WorkQueue();
  readonly #found: Outline;
  #active: Item | undefined;
  #activeIndex = 0;
  #anchor: Item | undefined;

  constructor(
    readonly panel: Panel,
    readonly top: Tree,
  ) {
    this.editor = panel.editor;
    this.window = new ScrollWindow(() => panel.requestUpdate());
    this.#tree = new Outline(
      top === null ? new TemplateForest(this.editor) : new ProjectForest(this.editor, top),
    );
    this.#palette = new Outline(new ProjectForest(this.editor, top, true));
    this.#found = new Outline(new Matches(top));
  }

  get outline(): Outline {
    return this.matches ? this.#found : this.isPalette ? this.#palette : this.#tree;
  }

  /** All of the tab's items, whatever is searched for or folded. */
  get forest(): Forest {
    return this.#tree.forest;
  }

  get columns(): number {
    return this.isPalette ? Math.max(1, Math.floor(this.window.width / TILE_WIDTH)) : 1;
  }

  get rowHeight(): number {
    return this.isPalette ? 92 : 28;
  }

  get editable(): boolean {
    return this.top === SCENES ? this.editor.editable : mayEdit(this.editor, null);
  }

  /** The focused row. When its item goes, the row that takes its place. */
  get active(): Row | undefined {
    const { outline } = this;
    const index = this.#active ? outline.indexOf(this.#active) : -1;
    if (index >= 0) this.#activeIndex = index;
    return outline.rowAt(Math.min(this.#activeIndex, outline.size - 1));
  }

  /** Whether the editor's selection is of this tab's kind, so that its keys may act on it. */
  get holdsSelection(): boolean {
    const { selection } = this.editor;
    return (
      selection.size > 0 && selection.idsIn(null).size === (this.top === null ? selection.size : 0)
    );
  }

  nameOf(item: Item): string {
    return item.tree === FOLDERS ? folderName(item.id) : nameOf(nodeOf(this.editor, item));
  }

  isSelected({ tree, id }: Item): boolean {
    const { selection } = this.editor;
    if (tree === FOLDERS) return id === this.selectedFolder && !selection.size;
    if (tree === SCENES) return id === this.selectedScene && !selection.size;
    return selection.idsIn(tree).has(id);
  }

  hasChildren(item: Item): boolean {
    const { project, view } = this.editor;
    // Reading a long list settles its waiting edits, which a folded row must not cost on each frame.
    if (this.outline === this.#tree && typeof item.tree === 'string' && !view.state.live) {
      return project.tree(item.tree).childCount(item.id) > 0;
    }
    return this.outline.forest.children(item).length > 0;
  }

  /** Call it when rows may have come, gone or been renamed. */
  invalidate(): void {
    if (this.forest instanceof TemplateForest) this.forest.invalidate();
    this.#tree.invalidate();
    this.#palette.invalidate();
  }

  /** Lists what has `query` in its name or as its id. Old results stay until the new are whole. */
  search(query: string, usagesOf?: string): void {
    const { editor } = this;
    const isNew = query !== this.query || usagesOf !== this.usagesOf;
    this.query = query;
    this.usagesOf = usagesOf;
    this.#search.clear();
    const text = query.trim();
    if (!text && usagesOf === undefined) {
      this.matches = undefined;
      if (isNew && this.#active && this.isSelected(this.#active)) this.reveal(this.#active);
      return this.panel.requestUpdate();
    }
    const lowerText = text.toLowerCase();
    const used = usagesOf !== undefined && derivedTemplates(editor.project, usagesOf);
    const passes = (item: Item): boolean => {
      const node = nodeOf(editor, item);
      if (!node || (used && !used.has(node.templateId!))) return false;
      const folder = item.tree === null ? folderOf(editor.project.templates.get(item.id)) : '';
      if (folder.toLowerCase().includes(lowerText)) return true;
      return node.id === text || nameOf(node).toLowerCase().includes(lowerText);
    };
    // A scene enters the results open.
    for (const id of editor.project.sceneIds) {
      const scene = sceneItem(id);
      if (isNew || this.#found.indexOf(scene) < 0) this.#found.setOpen(scene, true);
    }
    this.#search.add(this.#find(passes, isNew));
    this.#search.run();
  }

  *#find(passes: (item: Item) => boolean, isNew: boolean): Generator<void> {
    const matches = new Matches(this.top);
    yield* matches.search(this.forest, passes);
    this.matches = this.#found.forest = matches;
    this.#found.invalidate();
    if (isNew) {
      this.#activeIndex = 0;
      this.window.scrollTo(0);
      announce(this.editor, 'explorer.found', { count: matches.count });
    }
    this.panel.requestUpdate();
  }

  /** Brings a search up to date with the project. */
  refresh(): void {
    this.invalidate();
    const { query, usagesOf } = this;
    if (query || usagesOf !== undefined) {
      this.search(query, this.editor.project.templates.get(usagesOf)?.id);
    }
  }

  setOpen(item: Item, isOpen: boolean): void {
    this.outline.setOpen(item, isOpen);
    this.panel.requestUpdate();
  }

  focus(item: Item): void {
    this.#active = this.wanted = item;
    this.panel.requestUpdate();
  }

  /** Unfolds the way to an item, focuses it and scrolls to it. */
  reveal(item: Item): void {
    this.#tree.openAncestors(item);
    this.#found.openAncestors(item);
    this.#anchor = item;
    this.focus(item);
  }

  /** The row that stands for an item: its own, or that of a folded group that it is in. */
  standIn(item: Item): Item {
    let shown = item;
    for (let at = this.forest.parent(item); at && !this.matches; at = this.forest.parent(at)) {
      if (!this.#tree.isOpen(at) && groupKindOf(this.editor, at)) shown = at;
    }
    return shown;
  }

  /** Selects as a click does: the row alone, or toggling it, or all from the last row chosen. */
  choose(row: Row, { toggles = false, extends: isRange = false } = {}): void {
    const { editor, outline } = this;
    const target = targetOf(row);
    const anchor = this.#anchor ? outline.indexOf(this.#anchor) : -1;
    this.focus(row);
    this.selectedScene = row.tree === SCENES && !isRange ? row.id : undefined;
    this.selectedFolder = row.tree === FOLDERS && !isRange ? row.id : undefined;
    const kept = toggles && this.holdsSelection ? editor.selection : TargetSet.empty;
    if (isRange && anchor >= 0) {
      const count = Math.abs(row.index - anchor) + 1;
      const step = Math.sign(row.index - anchor);
      const rows = Array.from({ length: count }, (_, i) => outline.rowAt(anchor + i * step)!);
      return this.#select(kept.with(targetsOf(rows)), row);
    }
    this.#anchor = row;
    this.#select(target ? kept.toggle(target) : TargetSet.empty, row);
  }

  /** All that was found, or all of the current scene or of the templates, folded or not. */
  selectAll(): void {
    const { editor, matches } = this;
    const { sceneId, live } = editor.view.state;
    const scene = this.top === SCENES && !matches ? sceneItem(sceneId) : undefined;
    // Reading a large scene's records is twice as quick as walking its rows.
    const targets =
      scene && !live
        ? Array.from(editor.project.tree(scene.id).values(), ({ id }) => targetIn(scene.id, id))
        : targetsOf(walk(this.outline.forest, scene));
    this.#select(new TargetSet(targets));
    announce(editor, 'explorer.didSelect', { count: editor.selection.size });
  }

  /** Shows a scene, folds or unfolds a folder, opens a template, or frames an actor. */
  activate(row: Row): void {
    const { editor } = this;
    if (row.tree === SCENES) {
      editor.showScene(row.id);
      this.setOpen(row, true);
    } else if (row.tree === FOLDERS) {
      this.setOpen(row, !this.outline.isOpen(row));
    } else if (row.tree === null) {
      if (!editor.view.state.live) editor.openTemplate(row.id);
    } else {
      if (!this.isSelected(row)) this.choose(row);
      editor.showScene(row.tree);
      editor.request({ action: 'frame', targets: editor.selection.targets });
    }
  }

  get mayPlace(): boolean {
    return this.editor.editable && allows(this.editor, 'tools', 'template');
  }

  isRenaming(item: Item): boolean {
    return !!this.renaming && this.editable && keyOf(item) === keyOf(this.renaming);
  }

  rename(item: Item): void {
    if (!this.editable) return;
    if (this.outline.forest.indexOf(item) < 0) this.search('');
    // The layout may have put another panel in front.
    if (!this.panel.offsetWidth) this.editor.service(Actions).run('panel.explorer');
    this.renaming = item;
    this.reveal(item);
  }

  /** Ends a renaming with what has been typed so far. */
  flushRename(): void {
    if (this.nameField.value) this.finishRename(this.nameField.value.value);
  }

  /** Stores what was typed in place of a row's name, unless it is undefined or empty. */
  finishRename(typed?: string): void {
    const { editor, panel, renaming } = this;
    const name = typed?.trim();
    this.renaming = undefined;
    panel.requestUpdate();
    if (renaming?.tree === FOLDERS && name && this.editable) {
      const path = `${parentFolder(renaming.id)}/${name}`;
      return panel.attempt(() => this.moveFolder(renaming.id, path));
    }
    const node = renaming && nodeOf(editor, renaming);
    if (!node || !name || name === nameOf(node) || !this.editable) return;
    const target = targetOf(renaming);
    panel.attempt(() => (target ? editor.rename(target, name) : editor.renameScene(node.id, name)));
  }

  /** The folder stays selected, and as open as it was, under its new path. */
  moveFolder(from: string, to: string): void {
    const moved = folderItem(cleanFolder(to));
    const isOpen = this.#tree.isOpen(folderItem(from));
    moveFolder(this.editor, from, moved.id);
    this.selectedFolder = moved.id || undefined;
    if (!moved.id) return;
    if (isOpen) this.#tree.setOpen(moved, true);
    this.reveal(moved);
  }

  #select(selection: TargetSet, row?: Row): void {
    const { view } = this.editor;
    this.ownSelection = selection;
    if (typeof row?.tree === 'string')
      view.set({ selection, sceneId: row.tree, templateId: undefined });
    else if (row?.tree === null && row.parent?.tree !== null)
      view.set({ selection, placing: row.id });
    else view.set({ selection });
  }
}

function* targetsOf(items: Iterable<Item>): Generator<Target> {
  for (const item of items) if (typeof item.tree !== 'symbol') yield targetOf(item)!;
}

import {
  modernConfig,
  sortingLayers,
  type Config,
  type Matrix,
  type NodeRecord,
  type Project,
} from '../../../core/index.js';
import { sortingSigns } from '../import/drawing-order.js';
import type { Job } from './job.js';
import { spriteOf, type Sprite } from './sprites.js';
import { importedAs, kept, numberOr, textOr } from './values.js';

/** The components that draw. An object shows the first that it has. */
export const VIEWS = ['Sprite', 'Mesh', 'BitmapText', 'Shape'] as const;

export interface View {
  readonly component: (typeof VIEWS)[number];
  /** In today's spelling. */
  readonly config: Config;
  readonly sprite: Sprite | undefined;
  /** The position of its sorting layer, or -1 if the project has none of that name. */
  readonly rank: number;
}

/** An actor as the engine builds it. */
export interface Actor {
  readonly record: NodeRecord;
  readonly name: string;
  readonly template: NodeRecord | undefined;
  readonly components: ReadonlyMap<string, Config>;
  readonly matrix: Matrix;
  readonly view: View | undefined;
  readonly parent: Actor | undefined;
  readonly children: readonly Actor[];
  /** Counts the actors depth first. */
  readonly index: number;
  /** The `index` of its root, and how far under that it is. */
  readonly root: number;
  readonly depth: number;
}

/** A scene's actors, depth first. */
export async function actorsOf({ editor, sceneId, pace }: Job): Promise<Actor[]> {
  const { project } = editor;
  const source = editor.resolver(sceneId);
  const tree = project.tree(sceneId);
  const ranks = new Map(sortingLayers(project).map(({ name }, rank) => [name, rank]));
  // Instances share their template's configs, and so its view.
  const views = new Map<Config, View>();
  const viewOf = (components: Actor['components']): View | undefined => {
    const present = VIEWS.filter((name) => components.has(name));
    const component = present.find((name) => !components.get(name)!.disabled) ?? present[0];
    if (!component) return undefined;
    const stored = components.get(component)!;
    return kept(views, stored, () => {
      const config = modernConfig(component, stored);
      const rank = ranks.get(textOr(config.sortingLayer, 'default')) ?? -1;
      return { component, config, sprite: spriteOf(component, config), rank };
    });
  };

  const all: Actor[] = [];
  const add = async (parent: Actor | undefined, siblings: Actor[]): Promise<void> => {
    for (const node of source.children(parent?.record.id ?? null)) {
      const components = source.components(node);
      const children: Actor[] = [];
      const actor: Actor = {
        record: tree.get(node.id)!,
        name: node.name || node.id,
        template: project.templates.get(node.templateId),
        components,
        matrix: source.worldMatrix(node),
        view: viewOf(components),
        parent,
        children,
        index: all.length,
        root: parent?.root ?? all.length,
        depth: parent ? parent.depth + 1 : 0,
      };
      all.push(actor);
      siblings.push(actor);
      await pace.advance(1);
      await add(actor, children);
    }
  };
  await add(undefined, []);
  return all;
}

/** Compares actors of one sorting layer as dacha does at a zoom of 1. */
export function drawingOrder(project: Project): (a: Actor, b: Actor) => number {
  const signs = sortingSigns(project);
  const y = ({ matrix, view }: Actor): number => matrix[5] + numberOr(view?.config.sortOffsetY, 0);
  const x = ({ matrix, view }: Actor): number => matrix[4] + numberOr(view?.config.sortOffsetX, 0);
  const isSorted = ({ view }: Actor): boolean => !!view && view.rank >= 0;
  return (a, b) =>
    Number(isSorted(a)) - Number(isSorted(b)) ||
    (isSorted(a) &&
      ((y(a) - y(b)) * signs.y ||
        (x(a) - x(b)) * signs.x ||
        a.root - b.root ||
        a.depth - b.depth)) ||
    a.index - b.index;
}

/** A collider that an import made of one side of its parent's shape. */
export const isPiece = ({ record, template }: Actor): boolean =>
  !!(importedAs(record).piece ?? importedAs(template).piece);

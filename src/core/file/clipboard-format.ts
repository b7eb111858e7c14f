import { isList, isObject, type Json } from '../model/json.js';
import type { NumberLiterals } from '../model/number-literals.js';
import type { Project } from '../model/project.js';
import type { RecordTree } from '../model/record-tree.js';
import type { NodeRecord } from '../model/record.js';
import { ProjectError } from '../project-error.js';
import { IDENTITY, type Matrix } from '../resolve/matrix.js';
import { parseExactJson } from './exact-json.js';
import { readProject } from './read-project.js';
import { ACTOR, TEMPLATE } from './record-keys.js';
import { writeBranch } from './write-project.js';

const FORMAT = 'scene-elements/clipboard';
const VERSION = 1;

export interface CopiedActor {
  readonly tree: RecordTree;
  readonly record: NodeRecord;
  readonly worldMatrix: Matrix;
}

export interface Clipping {
  /** Holds the templates that the copies need. */
  readonly project: Project;
  readonly actors: readonly CopiedActor[];
  /** The templates that were themselves copied. */
  readonly templates: readonly NodeRecord[];
  /** Set by a cut, so that the editor it came from can move the originals instead. */
  readonly cutId: string | undefined;
}

/** A small project with one scene per scene copied from, and the keys that say what was copied. */
export function writeClipping(clipping: Clipping, needed: Iterable<NodeRecord>): string {
  const trees = [...new Set(clipping.actors.map(({ tree }) => tree))];
  const byTree = trees.map((tree) => clipping.actors.filter((actor) => actor.tree === tree));
  return clipping.project.numbers.stringify({
    format: FORMAT,
    version: VERSION,
    ...(clipping.cutId && { cut: clipping.cutId }),
    copiedTemplates: clipping.templates.map(({ id }) => id),
    worldMatrices: byTree.flat().map(({ worldMatrix }) => worldMatrix),
    scenes: byTree.map((actors, index) => ({
      id: String(index),
      actors: actors.map(({ tree, record }) => writeBranch(tree, ACTOR, record)),
    })),
    templates: Array.from(needed, (root) =>
      writeBranch(clipping.project.templates, TEMPLATE, root),
    ),
  });
}

function isMatrix(value: Json | undefined): value is Matrix {
  return isList(value) && value.length === 6 && value.every(Number.isFinite);
}

/** `numbers` are those of the project that it will be pasted into. */
export function readClipping(text: string, numbers: NumberLiterals): Clipping {
  const root = text.includes(FORMAT) ? parseExactJson(text, numbers).value : undefined;
  if (!isObject(root) || root.format !== FORMAT) throw new ProjectError('clipboard.foreign');
  if (root.version !== VERSION) throw new ProjectError('clipboard.newer');
  const project = readProject(root);
  const matrices = isList(root.worldMatrices) ? root.worldMatrices : [];
  const copied = isList(root.copiedTemplates) ? root.copiedTemplates : [];
  const actors = project.sceneIds
    .map((id) => project.tree(id))
    .flatMap((tree) => tree.children(null).map((record) => ({ tree, record })))
    .map((actor, i) => ({ ...actor, worldMatrix: isMatrix(matrices[i]) ? matrices[i] : IDENTITY }));
  return {
    project,
    actors,
    templates: [...new Set(copied)].flatMap((id) => project.templates.get(id as string) ?? []),
    cutId: typeof root.cut === 'string' ? root.cut : undefined,
  };
}

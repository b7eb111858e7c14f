import {
  dataOf,
  type Config,
  type DataPath,
  type Editor,
  type Json,
  type JsonObject,
  type NodeRecord,
  type Project,
} from '../../../core/index.js';
import { refusal } from './messages.js';

// What an import remembers for the next one, all under `bookkeeping.tiled`. docs/tiled.md describes it.
// A file may hold anything there, so all that is read passes through this module.

const VERSION = 1;
const KEPT = ['bookkeeping', 'tiled'] as const;

/** Where the project has one member of a source. */
export const sourcePath = (id: string, member: string): DataPath => [
  ...KEPT,
  'sources',
  id,
  member,
];

/** A record as the map gives it. The next import compares with this to tell who changed what. */
export type Made = {
  /** Without one, it keeps the name that it has. */
  readonly name?: string | undefined;
  readonly parentId?: string | undefined;
  readonly templateId?: string | undefined;
  /** Of an instance or a variant, only the fields that it overrides. */
  readonly components: Readonly<Record<string, Config>>;
  readonly data: JsonObject;
};

/** By id, with parents before their children. */
export type MadeRecords = Map<string, Made>;

/** A tileset, an object template or a layer's image, which several maps may share. */
export interface Source {
  readonly name: string;
  /** Tells whether its definition has changed. */
  readonly print: string;
  /** The same for each of its pictures, by the file's name. */
  readonly pictures: Readonly<Record<string, string>>;
  /** It has a file of its own. */
  readonly isExternal: boolean;
  /** That file's path from the project, where it is known. */
  readonly origin: string | undefined;
}

/** A layer's cells, as `writeCells` gives them. */
export interface StoredCells {
  readonly palette: readonly string[];
  readonly runs: string;
  /** Some of its tiles have a sort offset. */
  readonly isLifted: boolean;
}

/** The last import into a scene. */
export interface StoredMap {
  readonly name: string;
  readonly origin: string | undefined;
  /** The ids of its sources, by what the map calls them. */
  readonly sources: ReadonlyMap<string, string>;
  /** The ids of its layers that draw, from back to front, each with its sorting layer's. */
  readonly sorting: readonly (readonly [layer: string, sortingLayer: string])[];
  readonly made: MadeRecords;
  readonly cells: ReadonlyMap<string, StoredCells>;
  /** What it gave the scene itself. */
  readonly data: JsonObject;
}

export function objectOf(value: Json | undefined): JsonObject | undefined {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? (value as JsonObject) : undefined;
}

const textOf = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? value : undefined;

const listOf = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : []);

function membersOf<Member>(
  value: Json | undefined,
  read: (member: JsonObject) => Member,
): Map<string, Member> {
  const entries = Object.entries(objectOf(value) ?? {});
  return new Map(entries.map(([key, member]) => [key, read(objectOf(member) ?? {})]));
}

export function textsOf(value: Json | undefined): Record<string, string> {
  const entries = Object.entries(objectOf(value) ?? {});
  return Object.fromEntries(entries.map(([key, text]) => [key, String(text)]));
}

const readMade = (stored: JsonObject): Made => ({
  name: textOf(stored.name),
  parentId: textOf(stored.parentId),
  templateId: textOf(stored.templateId),
  components: Object.fromEntries(membersOf(stored.components, (config) => config)),
  data: objectOf(stored.data) ?? {},
});

export const hasSystem = ({ settings }: Project, name: string): boolean =>
  listOf(settings.systems).some((system) => objectOf(system)?.name === name);

/** Refuses what a later release wrote, and else marks the project as this one's. */
export function claimFormat(editor: Editor): void {
  const version = dataOf(editor.project, [...KEPT, 'version']);
  if (typeof version === 'number' && version > VERSION) throw refusal('newerFormat');
  editor.setData('project', [...KEPT, 'version'], VERSION);
}

export function sourcesOf(project: Project): Map<string, Source> {
  return membersOf(dataOf(project, [...KEPT, 'sources']), (stored) => ({
    name: textOf(stored.name) ?? '',
    print: textOf(stored.print) ?? '',
    pictures: textsOf(stored.pictures),
    isExternal: stored.isExternal === true,
    origin: textOf(stored.origin),
  }));
}

/** Undefined for a scene that no map made. A copy of one that a map made is no longer that map's. */
export function mapOf(project: Project, sceneId: string): StoredMap | undefined {
  const stored = objectOf(dataOf(project.scenes.get(sceneId), KEPT));
  if (stored?.scene !== sceneId) return undefined;
  return {
    name: textOf(stored.name) ?? '',
    origin: textOf(stored.origin),
    sources: new Map(Object.entries(textsOf(stored.sources))),
    sorting: listOf(stored.sorting).map((pair) => [
      String(listOf(pair)[0]),
      String(listOf(pair)[1]),
    ]),
    made: membersOf(stored.made, readMade),
    cells: membersOf(stored.cells, ({ palette, runs, isLifted }) => ({
      palette: listOf(palette).map(String),
      runs: textOf(runs) ?? '',
      isLifted: isLifted === true,
    })),
    data: objectOf(stored.data) ?? {},
  };
}

export function storeMap(editor: Editor, scene: string, map: StoredMap): void {
  editor.setData({ scene }, KEPT, {
    scene,
    ...map,
    sources: Object.fromEntries(map.sources),
    made: Object.fromEntries(map.made),
    cells: Object.fromEntries(map.cells),
  });
}

/** What the last import gave a template and its children. */
export function madeOfTemplate(template: NodeRecord | undefined): MadeRecords {
  return membersOf(dataOf(template, KEPT), readMade);
}

export function storeTemplate(editor: Editor, template: string, made: MadeRecords): void {
  editor.setData({ template }, KEPT, Object.fromEntries(made));
}

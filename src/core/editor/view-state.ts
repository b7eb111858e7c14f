import { requireRecord, requireScene } from '../commands/lookup.js';
import type { Change } from '../model/change.js';
import type { Project } from '../model/project.js';
import { startSceneId } from '../model/settings.js';
import { ProjectError } from '../project-error.js';
import type { SceneSource } from '../resolve/scene-source.js';
import type { Recorder } from './recorder.js';
import { TargetSet } from './target-set.js';

/** What the panels offer. A missing list means all. Commands called by the host are not limited. */
export interface Allowed {
  readonly tools?: readonly string[];
  readonly tabs?: readonly string[];
  /** The components that can be edited, added and removed. */
  readonly components?: readonly string[];
}

/** What all panels share besides the project. None of it is saved in the file. */
export interface ViewValues {
  readonly sceneId: string | undefined;
  /** The root template that is open in place of the scene. */
  readonly templateId: string | undefined;
  readonly selection: TargetSet;
  /** `hand`, `pointer`, `zoom`, `template`, or the id of a host's tool. */
  readonly tool: string;
  /** The template that the template tool places. */
  readonly placing: string | undefined;
  /** Whether placing snaps to the grid. */
  readonly snap: boolean;
  /** Whether moving and scaling do. */
  readonly snapMoves: boolean;
  /** Whether they snap to the edges and centres of neighbours, while not to the grid. */
  readonly guides: boolean;
  /** What the square handles change. With `size`, an actor that has none is scaled. */
  readonly resizing: 'size' | 'scale' | 'collider';
  readonly nesting: boolean;
  readonly gridStep: number;
  readonly overlays: Readonly<Record<'grid' | 'colliders' | 'cameras' | 'markers', boolean>>;
  readonly locked: TargetSet;
  readonly hidden: TargetSet;
  /** What was cut and waits for a paste. */
  readonly cut: TargetSet;
  /** The running world, in play mode. The project cannot be edited meanwhile. */
  readonly live: SceneSource | undefined;
  /** What takes the edits of the stage's actors, while an animation is being recorded. */
  readonly recorder: Recorder | undefined;
  readonly allowed: Allowed;
}

export type ViewKey = keyof ViewValues;

const TARGET_SETS = ['selection', 'locked', 'hidden', 'cut'] as const;

function checkViewValues(project: Project, values: Partial<ViewValues>): void {
  const { sceneId, templateId, placing, gridStep } = values;
  if (sceneId !== undefined) requireScene(project, sceneId);
  for (const id of [templateId, placing]) if (id !== undefined) requireRecord(project, null, id);
  if ('gridStep' in values && !(Number.isFinite(gridStep) && gridStep! > 0)) {
    throw new ProjectError('refused.gridStep');
  }
}

export class ViewState {
  #state: ViewValues = {
    sceneId: undefined,
    templateId: undefined,
    selection: TargetSet.empty,
    tool: 'pointer',
    placing: undefined,
    snap: true,
    snapMoves: false,
    guides: true,
    resizing: 'size',
    nesting: false,
    gridStep: 16,
    overlays: { grid: false, colliders: false, cameras: true, markers: true },
    locked: TargetSet.empty,
    hidden: TargetSet.empty,
    cut: TargetSet.empty,
    live: undefined,
    recorder: undefined,
    allowed: {},
  };
  readonly #project: () => Project;
  readonly #changed: (keys: readonly ViewKey[]) => void;

  constructor(project: () => Project, changed: (keys: readonly ViewKey[]) => void) {
    this.#project = project;
    this.#changed = changed;
  }

  /** A snapshot; `set` replaces it. */
  get state(): ViewValues {
    return this.#state;
  }

  /** Has the panels show themselves again, for an extension whose own view state has changed. */
  touch(): void {
    this.#changed([]);
  }

  /** Throws a `ProjectError` for a scene or template that is not there, or a grid step of no size. */
  set(values: Partial<ViewValues>): void {
    const keys = (Object.keys(values) as ViewKey[]).filter(
      (key) => values[key] !== this.#state[key],
    );
    if (!keys.length) return;
    checkViewValues(this.#project(), values);
    this.#state = { ...this.#state, ...values };
    this.#changed(keys);
  }
}

/** The view values that must change because they name what the project no longer has. */
export function staleViewValues(
  state: ViewValues,
  project: Project,
  change?: Change,
): Partial<ViewValues> {
  const { scenes, templates } = project;
  const open = templates.get(state.templateId);
  const values: { -readonly [Key in ViewKey]?: ViewValues[Key] } = {
    sceneId: scenes.get(state.sceneId)?.id ?? startSceneId(project),
    templateId: open && templates.rootOf(open).id,
    placing: templates.get(state.placing)?.id,
  };
  const losesMember = (set: TargetSet): boolean =>
    !change ||
    [...change.records].some(([scope, edits]) => {
      const ids = set.idsIn(scope);
      if (ids.size) for (const [id, { after }] of edits) if (!after && ids.has(id)) return true;
      return false;
    });
  for (const key of TARGET_SETS) {
    if (losesMember(state[key])) values[key] = state[key].filter((target) => !!project.get(target));
  }
  return values;
}

import { writeProject } from '../core/file/write-project.js';
import type { Editor, Project, Target } from '../core/index.js';
import type { GetState } from './declarations.js';

/** In a list, `id:…` and `name:…` find an item. */
function memberOf(value: unknown, step: string | number): unknown {
  const [, key, wanted] = /^(id|name):(.*)$/s.exec(String(step)) ?? [];
  if (key && Array.isArray(value)) return value.find((item) => item?.[key] === wanted);
  return (value as Record<string, unknown> | null | undefined)?.[step];
}

function pathOf(project: Project, target: Target): string[] {
  const isActor = 'actor' in target;
  const tree = project.tree(isActor ? target.scene : null);
  const steps: string[] = [];
  for (let record = project.get(target); record;) {
    steps.unshift(`id:${record.id}`);
    record = record.parentId ? tree.get(record.parentId) : undefined;
    if (record) steps.unshift('children');
  }
  return isActor ? ['scenes', `id:${target.scene}`, 'actors', ...steps] : ['templates', ...steps];
}

/** The project as the JSON that a game's `options` functions read. */
export class ProjectState {
  readonly #editor: Editor;
  #json: { project: Project; revision: number; value: unknown } | undefined;

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  readonly get: GetState = (path) => {
    const { project, revision } = this.#editor;
    const isSetting = path.length > 0 && path[0] !== 'scenes' && path[0] !== 'templates';
    if (isSetting) return path.reduce(memberOf, project.settings);
    if (this.#json?.project !== project || this.#json.revision !== revision) {
      this.#json = { project, revision, value: writeProject(project) };
    }
    return path.reduce(memberOf, this.#json.value);
  };

  /** Where the selected actor or template keeps a component's config. */
  pathOfComponent(name: string): string[] {
    const { project, selection } = this.#editor;
    const [target] = selection;
    return target ? [...pathOf(project, target), 'components', `name:${name}`, 'config'] : [];
  }
}

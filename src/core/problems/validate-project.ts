import type { ComponentDefinition } from '../components/define-component.js';
import { Editor } from '../editor/editor.js';
import type { Extension } from '../extensions/extension.js';
import { parseProject } from '../file/parse-project.js';
import { placeName } from '../model/place-name.js';
import type { Project } from '../model/project.js';
import { displayName } from '../model/record.js';
import { scopeOf, type Target } from '../model/target.js';
import { ProjectError } from '../project-error.js';
import type { Problem, ProblemKind, Severity } from './problem.js';
import { Problems } from './problems.js';

export interface ValidateOptions {
  /** Your own components. Without a definition, a component's fields are not checked. */
  readonly components?: readonly ComponentDefinition[];
  /** Gets a path inside the assets folder. Without it, no file is called missing. */
  readonly assetExists?: (path: string) => boolean | Promise<boolean>;
  /** Their checks run too. */
  readonly extensions?: readonly Extension[];
}

/** A problem as plain data. */
export interface ProjectFault {
  /** `file` means that the text is no project, and is then the only fault. */
  readonly kind: ProblemKind;
  readonly severity: Severity;
  readonly text: string;
  readonly targets: readonly Target[];
  /** The targets, or the scene, by name. */
  readonly places: readonly string[];
}

function toFault(project: Project, problem: Problem): ProjectFault {
  const { kind, severity, text } = problem;
  const targets = [...problem.targets];
  const places = targets.flatMap((target) => {
    const record = project.get(target);
    if (!record) return [];
    const name = placeName(project, scopeOf(target), record);
    return 'template' in target ? `Template ${name}` : name;
  });
  const scene = project.scenes.get(problem.sceneId);
  return { kind, severity, text, targets, places: scene ? [displayName(scene)] : places };
}

/** All that the editor's list of problems would show for a file, errors first. It sends no request. */
export async function validateProject(
  text: string,
  { components, assetExists, extensions = [] }: ValidateOptions = {},
): Promise<ProjectFault[]> {
  let project: Project;
  try {
    project = parseProject(text);
  } catch (error) {
    if (!(error instanceof ProjectError)) throw error;
    return [{ kind: 'file', severity: 'error', text: error.message, targets: [], places: [] }];
  }

  const editor = new Editor(project, { components });
  for (const extension of extensions) editor.use(extension);
  const failures: unknown[] = [];
  if (assetExists) {
    editor.assets.provider = {
      async resolve(path) {
        try {
          // The check takes a data URL as proof that the file is there.
          return (await assetExists(path)) ? 'data:,' : undefined;
        } catch (error) {
          failures.push(error);
        }
      },
    };
  }
  const problems = await editor.service(Problems).settled();
  if (failures.length) throw failures[0];
  return problems.map((problem) => toFault(editor.project, problem));
}

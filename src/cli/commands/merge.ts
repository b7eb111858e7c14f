import type { ComponentDefinition } from '../../core/components/define-component.js';
import { Editor } from '../../core/editor/editor.js';
import { serializeProject } from '../../core/file/serialize-project.js';
import { mergeProjects } from '../../core/merge/merge-projects.js';
import type { Project } from '../../core/model/project.js';
import { CliError, defineCommand, EXIT, print } from '../shared/command.js';
import { COMPONENTS_OPTION, loadComponents } from '../shared/components.js';
import { EXTENSIONS } from '../shared/extensions.js';
import { withFileName, writeAtomically } from '../shared/files.js';
import { readVersion } from '../shared/versions.js';

/** Has extensions bring what they derive, such as a tile layer's colliders, in line with the merge. */
function keptUp(ours: Project, merged: Project, components: ComponentDefinition[]): Project {
  // A merge that only took their side has their text, and is as they left it.
  if (merged.source !== ours.source) return merged;
  const editor = new Editor(ours, { components });
  for (const extension of EXTENSIONS) editor.use(extension);
  editor.transact('merge', () => editor.revertTo(merged), { broken: 'allow' });
  return editor.project;
}

export const merge = defineCommand({
  summary: "git's merge driver. Writes the result to <ours>, and exits with 1 on conflicts.",
  arguments: ['<base>', '<ours>', '<theirs>'],
  options: {
    name: { value: 'path', help: "What messages call the file. In git's driver, %P" },
    components: COMPONENTS_OPTION,
  },

  async run(args, options) {
    const [basePath, ourPath, theirPath] = args as [string, string, string];
    const nameOf = (path: string, role: string): string =>
      options.name ? `${options.name} (${role})` : path;
    const readSide = async (path: string, role: string): Promise<Project> => {
      const name = nameOf(path, role);
      const project = await readVersion(path, name);
      if (!project) throw new CliError(`${name}: The file is empty.`);
      if (project.imported) {
        throw new CliError(
          `${name}: It is for dacha 0.14 or earlier, and merging would convert it.`,
        );
      }
      return project;
    };
    const base = await readVersion(basePath, nameOf(basePath, 'base'));
    const ours = await readSide(ourPath, 'ours');
    const theirs = await readSide(theirPath, 'theirs');
    const components = await loadComponents(options.components);

    const name = options.name ?? ourPath;
    const { project, conflicts } = await withFileName(name, () =>
      mergeProjects(base, ours, theirs, { components }),
    );
    await writeAtomically(ourPath, serializeProject(keptUp(ours, project, components)));
    if (!conflicts.length) return EXIT.ok;

    for (const { text } of conflicts) print(`${name}: conflict: ${text}`);
    print(`Open ${name} in the editor to resolve ${conflicts.length === 1 ? 'it' : 'them'}.`);
    return EXIT.found;
  },
});

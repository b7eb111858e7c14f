import { isInsideFolder } from '../../../core/assets/asset-path.js';
import { AssetRenames } from '../../../core/assets/asset-renames.js';
import { AssetUses } from '../../../core/assets/asset-uses.js';
import { fontPages } from '../../../core/assets/font-pages.js';
import type { Editor } from '../../../core/editor/editor.js';
import { parseProject } from '../../../core/file/parse-project.js';
import type { Importer } from '../../../core/importers/importer.js';
import { ProjectError } from '../../../core/project-error.js';
import { FileError } from './file-error.js';
import { findAssetsPath, findProjects } from './folder.js';
import { chooseProject } from './questions.js';
import { readText } from './read-text.js';
import { readZip, writeZip } from './zip.js';

/** Those that are missing are problems already, and any other failure is told to the user. */
async function readUsed(editor: Editor, except: Map<string, Blob>): Promise<[string, Blob][]> {
  const { assets } = editor;
  const named = editor.service(AssetUses).paths.filter(isInsideFolder);
  const pages = [...(await fontPages(assets, named)).keys()].filter(isInsideFolder);
  const paths = [...new Set([...named, ...pages])].filter((path) => !except.has(path));
  const lacking: string[] = [];
  const read = async (path: string): Promise<[string, Blob][]> => {
    try {
      return [[path, await assets.read(path)]];
    } catch (error) {
      if (!(error instanceof ProjectError) || error.key !== 'asset.missing') lacking.push(path);
      return [];
    }
  };
  const files = (await Promise.all(paths.map(read))).flat();
  if (lacking.length) {
    editor.notify({ key: 'zip.lacks', params: { paths: lacking.join(', ') } }, 'error');
  }
  return files;
}

/** A game's folder: the project, and in `assets` the files that it uses and those held in the page. */
export async function zipProject(editor: Editor, name: string, text: string): Promise<Blob> {
  const held = editor.assets.held.files;
  const renames = editor.service(AssetRenames);
  const kept = [...held].filter(([path]) => isInsideFolder(path) && !renames.isSuperseded(path));
  const assets = [...kept, ...(await readUsed(editor, held))];
  return writeZip(
    new Map([
      [name, new Blob([text])],
      ...assets.map(([path, file]): [string, Blob] => [`assets/${path}`, file]),
    ]),
  );
}

export const zipImporter: Importer = {
  id: 'zip',
  accept: ['.zip'],
  async read(zip, { editor }) {
    const entries = Array.from(await readZip(zip), ([path, content]) => ({
      path: `${zip.name}/${path}`,
      // A browser shows an SVG only under its media type.
      file: new File([content], path.replace(/.*\//, ''), {
        type: path.endsWith('.svg') ? 'image/svg+xml' : '',
      }),
    }));
    const projects = await findProjects({ entries });
    if (!projects.length) throw new FileError('zip.noProject');
    const chosen = await chooseProject(editor, projects);
    const home = findAssetsPath({ entries }, chosen.path);
    const assets = entries
      .filter((entry) => entry !== chosen && entry.path.startsWith(home))
      .map(({ path, file }): [string, File] => [path.slice(home.length), file]);
    return { project: parseProject(await readText(chosen.file)), assets: new Map(assets) };
  },
};

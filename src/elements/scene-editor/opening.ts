import { directoryOpen, fileOpen } from 'browser-fs-access';
import { html } from 'lit';
import { createProject } from '../../core/file/empty-project.js';
import { parseProject } from '../../core/file/parse-project.js';
import type { ImportReport, Project } from '../../core/model/project.js';
import { openDialog } from '../shared/dialog.js';
import type { EditorElement } from '../shared/editor-element.js';
import { AssetFolder, findProjects, type PickedFile } from './asset-folder.js';
import { causeOf, FileError } from './file-error.js';
import type { Origin, ProjectFile } from '../shared/files/project-file.js';
import { readText } from './read-text.js';
import { save } from './saving.js';

export function showImportReport(host: EditorElement, report: ImportReport): void {
  const section = (part: keyof ImportReport): unknown =>
    report[part].length
      ? html`<h3>${host.t(`import.${part}`)}</h3>
          <ul>
            ${report[part].map((message) => html`<li>${host.format(message)}</li>`)}
          </ul>`
      : '';
  void openDialog(host, {
    title: host.t('import.title'),
    body: [html`<p>${host.t('import.copy')}</p>`, section('converted'), section('kept')],
    wide: true,
  });
}

/** Asks about unsaved edits first. Like all that follow, it resolves to whether the project opened. */
async function replace(file: ProjectFile, project: Project, next: Origin): Promise<boolean> {
  const { editor, origin } = file;
  // Edits made while a slow save runs are asked about again.
  while (file.wouldLoseWork()) {
    const answer = await file.ask('open.unsaved', {}, ['open.discard'], ['save.save', 'primary']);
    if (!answer || origin !== file.origin) return false;
    if (answer === 'open.discard') editor.markSaved();
    else if (!(await save(file)) || origin !== file.origin) return false;
    // The save may have gone to the very file that was read for opening.
    else if (origin.handle && (await next.handle?.isSameEntry(origin.handle))) {
      next = { ...next, text: origin.text };
      project = parseProject(origin.text);
    }
  }
  file.replace(project, next);
  return true;
}

function explain(file: ProjectFile, open: () => Promise<boolean>): Promise<boolean> {
  return open().catch((error: Error) => {
    if (error.name !== 'AbortError') void file.ask('load.failed', { cause: causeOf(error) });
    return false;
  });
}

async function read(file: ProjectFile, picked: PickedFile, folder?: AssetFolder): Promise<boolean> {
  const { editor, origin } = file;
  const text = await readText((file.picked = picked));
  if (picked !== file.picked || origin !== file.origin) return false;
  const project = parseProject(text);
  const name = picked.webkitRelativePath || picked.name;
  if (!(await replace(file, project, { text, name, handle: picked.handle, folder }))) return false;
  const { host } = file;
  if (project.imported && host) showImportReport(host, project.imported);
  else editor.notify({ key: 'open.opened', params: { name } });
  return true;
}

async function choose({ host }: ProjectFile, files: PickedFile[]): Promise<PickedFile | undefined> {
  if (!files.length) throw new FileError('open.noProject');
  if (files.length === 1 || !host) return files[0];
  const path = await openDialog(host, {
    title: host.t('open.which'),
    body: [
      host.t('open.several'),
      files.map(({ webkitRelativePath: path }) => html`<button value=${path}>${path}</button>`),
    ],
  });
  return files.find((file) => file.webkitRelativePath === path);
}

export function openNew(file: ProjectFile): Promise<boolean> {
  const project = createProject();
  return replace(file, project, { text: project.source, name: 'untitled.json' });
}

export function openFile(file: ProjectFile): Promise<boolean> {
  return explain(file, async () =>
    read(file, await fileOpen({ extensions: ['.json'], mimeTypes: ['application/json'] })),
  );
}

export function openFolder(file: ProjectFile): Promise<boolean> {
  return explain(file, async () => {
    const entries = await directoryOpen({
      recursive: true,
      skipDirectory: ({ name }) => /^(\.|node_modules$)/.test(name),
    });
    // An empty folder comes as its own handle.
    const files = (entries as PickedFile[]).filter((entry) => entry instanceof File);
    const picked = await choose(file, await findProjects(files));
    return !!picked && read(file, picked, new AssetFolder(file.editor, picked, files));
  });
}

/** Opens text that is stored nowhere in place of what `origin` holds. */
export function openUnsaved(file: ProjectFile, text: string, origin: Origin): Promise<boolean> {
  return explain(file, async () => {
    const isOpen = await replace(file, parseProject(text), { ...origin, given: false });
    if (isOpen) file.editor.markSaved(null);
    return isOpen;
  });
}

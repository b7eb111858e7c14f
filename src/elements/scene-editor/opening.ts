import { directoryOpen, fileOpen } from 'browser-fs-access';
import { html } from 'lit';
import type { Editor } from '../../core/editor/editor.js';
import { createProject } from '../../core/file/empty-project.js';
import { parseProject } from '../../core/file/parse-project.js';
import type { ImportReport, Project } from '../../core/model/project.js';
import { openDialog } from '../shared/dialog.js';
import type { EditorElement } from '../shared/editor-element.js';
import { AssetFolder, findProjects, type PickedFile } from './asset-folder.js';
import { causeOf, FileError } from './file-error.js';
import { ProjectFile, type Origin } from './project-file.js';
import { readText } from './read-text.js';
import { Saving } from './saving.js';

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

/** The ways in which the user replaces the project. Each resolves to whether it was replaced. */
export class Opening {
  readonly #file: ProjectFile;
  #attempts = 0;

  constructor(editor: Editor) {
    this.#file = editor.service(ProjectFile);
  }

  create(): Promise<boolean> {
    const project = createProject();
    return this.#replace(project, { text: project.source, name: 'untitled.json' });
  }

  openFile(): Promise<boolean> {
    return this.#explain(async () =>
      this.#read(await fileOpen({ extensions: ['.json'], mimeTypes: ['application/json'] })),
    );
  }

  openFolder(): Promise<boolean> {
    return this.#explain(async () => {
      const entries = await directoryOpen({
        recursive: true,
        skipDirectory: ({ name }) => /^(\.|node_modules$)/.test(name),
      });
      // An empty folder comes as its own handle.
      const files = (entries as PickedFile[]).filter((entry) => entry instanceof File);
      const file = await this.#choose(await findProjects(files));
      return !!file && this.#read(file, new AssetFolder(this.#file.editor, file, files));
    });
  }

  /** Opens text that is stored nowhere in place of what `origin` holds. */
  restore(text: string, origin: Origin): Promise<boolean> {
    return this.#explain(async () => {
      const isOpen = await this.#replace(parseProject(text), { ...origin, given: false });
      if (isOpen) this.#file.editor.markSaved(null);
      return isOpen;
    });
  }

  async #choose(files: readonly PickedFile[]): Promise<PickedFile | undefined> {
    const { host } = this.#file;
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

  async #read(picked: PickedFile, folder?: AssetFolder): Promise<boolean> {
    const { editor, origin } = this.#file;
    const attempt = ++this.#attempts;
    const text = await readText(picked);
    if (attempt !== this.#attempts || origin !== this.#file.origin) return false;
    const project = parseProject(text);
    const name = picked.webkitRelativePath || picked.name;
    if (!(await this.#replace(project, { text, name, handle: picked.handle, folder })))
      return false;
    const { host } = this.#file;
    if (project.imported && host) showImportReport(host, project.imported);
    else editor.notify({ key: 'open.opened', params: { name } });
    return true;
  }

  async #replace(project: Project, next: Origin): Promise<boolean> {
    const file = this.#file;
    const { editor, host, origin } = file;
    // Edits made while a slow save runs are asked about again.
    while (file.wouldLoseWork()) {
      const answer =
        host &&
        (await openDialog(host, {
          title: host.t('open.unsaved'),
          body: host.t('open.unsavedBody'),
          buttons: [
            { answer: 'discard', label: host.t('open.discard') },
            { answer: 'save', label: host.t('save.save'), kind: 'primary' },
          ],
        }));
      if (!answer || origin !== file.origin) return false;
      if (answer === 'discard') editor.markSaved();
      else if (!(await editor.service(Saving).save()) || origin !== file.origin) return false;
      // The save may have gone to the very file that was read for opening.
      else if (origin.handle && (await next.handle?.isSameEntry(origin.handle))) {
        next = { ...next, text: origin.text };
        project = parseProject(origin.text);
      }
    }
    file.replace(project, next);
    return true;
  }

  async #explain(open: () => Promise<boolean>): Promise<boolean> {
    try {
      return await open();
    } catch (error) {
      const { host } = this.#file;
      if (host && (error as Error).name !== 'AbortError') {
        void openDialog(host, {
          title: host.t('load.failed'),
          body: host.t('load.failedBody', { cause: causeOf(error) }),
        });
      }
      return false;
    }
  }
}

import { createCanvas, DOMMatrix, Image, Path2D, type Canvas } from '@napi-rs/canvas';
import { pathToFileURL } from 'node:url';
import type { Report } from '../core/editor/events.js';
import type { Extension } from '../core/extensions/extension.js';
import type { ProjectHost } from '../core/extensions/project-host.js';
import { parseProject } from '../core/file/parse-project.js';
import { formatMessage } from '../core/messages/format.js';
import { coreMessages } from '../core/messages/table.js';
import type { Project } from '../core/model/project.js';
import { startSceneId } from '../core/model/settings.js';
import { ViewedProject } from '../core/viewed-project.js';
import { exportImage } from '../render/export-image.js';
import type { ExportOptions } from '../render/export-options.js';
import { setKonvaBackend } from '../render/konva/konva-backend.js';
import { konvaNodes } from '../render/konva/konva-nodes.js';
import { usePlatform } from '../render/platform.js';
import { nodePlatform } from './node-platform.js';

export interface RenderOptions extends ExportOptions {
  /** The assets folder, as a path or a `file:` URL. Nothing outside it is read. */
  assets?: string | URL | undefined;
  /** View templates and component definitions, as `editor.use` takes them. */
  extensions?: readonly Extension<ProjectHost>[] | undefined;
}

export interface RenderedScene {
  readonly png: Uint8Array;
  readonly width: number;
  readonly height: number;
  /** What could not be drawn as it should, such as a missing image. */
  readonly problems: readonly string[];
}

/** A host's view templates may return Konva nodes, which must be drawn on the same kind of canvas. */
function allowKonvaNodes(host: ViewedProject): void {
  setKonvaBackend({
    name: '@napi-rs/canvas',
    createCanvas: () => createCanvas(1, 1),
    createImage: () => new Image(),
    createDOMMatrix: (numbers) => new DOMMatrix(numbers),
    createPath2D: (path) => new Path2D(path),
  });
  host.use(konvaNodes);
}

/**
 * Draws a scene, an area of it or one template as a PNG, with no browser. `project` is a project or
 * its text. Rejects with a `ProjectError` that names the cause.
 */
export async function renderScene(
  project: Project | string,
  { assets, extensions = [], ...options }: RenderOptions = {},
): Promise<RenderedScene> {
  usePlatform(nodePlatform);
  const problems = new Set<string>();
  const note = ({ message }: Report): void =>
    void problems.add(formatMessage(coreMessages, message));
  // An editor's project may be edited while the images load.
  const snapshot = typeof project === 'string' ? parseProject(project) : project.clone();
  const host = new ViewedProject(snapshot, note);
  host.assets.base = (typeof assets === 'string' ? pathToFileURL(assets) : assets)?.href;
  host.view.set({ sceneId: startSceneId(snapshot) });
  if (extensions.length) allowKonvaNodes(host);
  const removers: (() => void)[] = [];
  try {
    for (const extension of extensions) removers.push(host.use(extension));
    return await exportImage(host, options, async (canvas) => {
      const { width, height } = canvas;
      const png = await (canvas as unknown as Canvas).encode('png');
      return { png, width, height, problems: [...problems] };
    });
  } finally {
    for (const remove of removers.reverse()) remove();
  }
}

import type { Extension } from '../../core/extensions/extension.js';
import type { ProjectHost } from '../../core/extensions/project-host.js';
import type { NodeSupport } from '../view-templates.js';
import { KonvaSurface } from './konva-surface.js';
import { NodeView } from './node-view.js';

export const konvaSupport: NodeSupport = {
  createSurface: (framing) => KonvaSurface.create(framing),
  viewOf: (config, node, isOurs, changed) => new NodeView(config, node, isOurs, changed),
};

/** Lets view templates return Konva nodes in a `<scene-viewer>`, which has no Konva of its own. */
export const konvaNodes: Extension<ProjectHost> = { nodeSupport: { konva: konvaSupport } };

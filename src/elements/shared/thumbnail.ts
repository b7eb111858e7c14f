import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { Component } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import { AssetCache } from '../../render/assets/asset-cache.js';
import { Thumbnails } from '../../render/thumbnails.js';
import { ViewTemplates } from '../../render/view-templates.js';
import { icon } from './icon.js';

/** Counts what changes pictures from outside the project: loaded files and view templates. */
class Looks {
  version = 0;

  constructor(editor: Editor) {
    editor.service(AssetCache).subscribe(() => this.version++);
    editor.service(ViewTemplates).subscribe(() => this.version++);
  }
}

/**
 * A picture of a template, `size` CSS pixels a side, or an icon when it draws nothing. It is drawn
 * again only when its own branch has changed.
 */
export function thumbnail(editor: Editor, templateId: string, size: number): unknown {
  const { templates, settings } = editor.project;
  const template = templates.get(templateId);
  const branch = template ? templates.branch(template) : [];
  const pixels = Math.round(size * devicePixelRatio);
  return guard([editor, editor.service(Looks).version, settings, pixels, ...branch], () => {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = pixels;
    const hasPicture = template && editor.service(Thumbnails).draw(templateId, canvas);
    return html`<span class="thumbnail" aria-hidden="true"
      >${hasPicture ? canvas : icon(Component)}</span
    >`;
  });
}

import { html } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { Component, type IconNode } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import { AssetStore } from '../../render/assets/asset-store.js';
import { Thumbnails } from '../../render/thumbnails.js';
import { ViewTemplates } from '../../render/view-templates.js';
import { icon } from './icon.js';

/** Counts what changes pictures from outside the project: loaded files and view templates. */
class Looks {
  version = 0;

  constructor(editor: Editor) {
    editor.service(AssetStore).subscribe(() => this.version++);
    editor.service(ViewTemplates).subscribe(() => this.version++);
  }
}

/** Keeps its canvas between renders, and draws again only when its own branch has changed. */
class ThumbnailDirective extends Directive {
  readonly #canvas = document.createElement('canvas');
  #drawn: unknown[] = [];
  #hasPicture = false;

  render(
    editor: Editor,
    templateId: string,
    size: number,
    fallback: IconNode = Component,
  ): unknown {
    const canvas = this.#canvas;
    const { templates, settings } = editor.project;
    const template = templates.get(templateId);
    const branch = template ? templates.branch(template) : [];
    const pixels = Math.round(size * devicePixelRatio);
    const wanted = [
      editor,
      editor.service(Looks).version,
      settings,
      pixels,
      branch.length,
      ...branch,
    ];
    if (wanted.some((value, index) => value !== this.#drawn[index])) {
      this.#drawn = wanted;
      canvas.width = canvas.height = pixels;
      this.#hasPicture = !!template && editor.service(Thumbnails).draw(templateId, canvas);
    }
    return html`<span class="thumbnail" aria-hidden="true"
      >${this.#hasPicture ? canvas : icon(fallback)}</span
    >`;
  }
}

/** A picture of a template, `size` CSS pixels a side, or an icon when it draws nothing. */
export const thumbnail = directive(ThumbnailDirective);

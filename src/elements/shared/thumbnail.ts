import { html } from 'lit';
import { Directive, directive } from 'lit/directive.js';
import { Component, type IconNode } from 'lucide';
import type { Editor } from '../../core/editor/editor.js';
import { Thumbnails } from '../../render/thumbnails.js';
import { icon } from './icon.js';

/** Keeps its canvas between renders, and draws again only when the picture may be stale. */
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
    const thumbnails = editor.service(Thumbnails);
    const pixels = Math.round(size * devicePixelRatio);
    const wanted = [thumbnails, thumbnails.version, templateId, pixels];
    if (wanted.some((value, index) => value !== this.#drawn[index])) {
      this.#drawn = wanted;
      canvas.width = canvas.height = pixels;
      this.#hasPicture = thumbnails.draw(templateId, canvas);
    }
    return html`<span class="thumbnail" aria-hidden="true"
      >${this.#hasPicture ? canvas : icon(fallback)}</span
    >`;
  }
}

/** A picture of a template, `size` CSS pixels a side, or an icon when it draws nothing. */
export const thumbnail = directive(ThumbnailDirective);

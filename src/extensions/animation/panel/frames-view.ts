import { html, nothing } from 'lit';
import { classMap } from 'lit/directives/class-map.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { TriangleAlert, X } from 'lucide';
import {
  field,
  icon,
  readPath,
  Thumbnails,
  type AnimationClip,
  type Json,
} from '../../../classes.js';
import { insertFrames, moveSelected, range, rangeBetween, sheetOf } from '../frame-commands.js';
import { isWhollyKnown, pathFinding } from '../model/check.js';
import { editFrames, pathsOf, setValue, type ClipPlace } from '../model/frame-edits.js';
import { descend, isFixed, propertyAt, type Property } from '../model/properties.js';
import { posesOf, puppetOf } from '../model/puppet.js';
import { newFrame, withValue } from '../model/stored.js';
import { describe, iconButton, pickPath, textButton, valueControl } from './controls.js';
import { followPress, isDrag, type View } from './view.js';

const PICTURE_SIZE = 40;

/** Draws its content again only when a picture may have changed. */
function whilePicturesHold(
  { panel: { editor }, subject }: View,
  keys: unknown[],
  render: () => unknown,
): unknown {
  const { version } = editor.service(Thumbnails);
  return guard([editor, editor.revision, version, subject.node.id, ...keys], render);
}

const drawn = new WeakMap<object, { key: string; canvases: HTMLCanvasElement[] }>();

/** The actor at each frame of a clip. They are kept until the project or a file changes. */
function pictures({ panel: { editor }, subject }: View, clip: AnimationClip): HTMLCanvasElement[] {
  const thumbnails = editor.service(Thumbnails);
  const key = [editor.revision, thumbnails.version, subject.node.id].join();
  const known = drawn.get(clip);
  if (known?.key === key) return known.canvases;
  const canvases = posesOf(subject, clip).map((pose) => {
    const canvas = document.createElement('canvas');
    canvas.width = canvas.height = Math.round(PICTURE_SIZE * devicePixelRatio);
    thumbnails.drawActor(subject.source, subject.node.id, canvas, pose);
    return canvas;
  });
  drawn.set(clip, { key, canvases });
  return canvases;
}

/** Where the pointer is along a row of frames, in frames from its start. */
function along(row: Element, { clientX }: PointerEvent): number {
  const { left, width } = row.getBoundingClientRect();
  return Math.max(0, Math.min((clientX - left) / width, 0.999)) * row.childElementCount;
}

function scrub({ timeline }: View, press: PointerEvent): void {
  if (press.button) return;
  const row = press.currentTarget as Element;
  const follow = (event: PointerEvent): void => timeline.goTo(Math.floor(along(row, event)));
  follow(press);
  followPress(press, follow);
}

/** Selects, and moves the selection if the press becomes a drag. */
function pressFrame({ panel, timeline, isEditable }: View, press: PointerEvent): void {
  const row = press.currentTarget as HTMLElement;
  const index = Math.floor(along(row, press));
  const { selected, frame } = timeline;
  const isSelected = selected.includes(index);
  if (press.shiftKey) return timeline.goTo(index, rangeBetween(frame, index));
  if (press.ctrlKey || press.metaKey) {
    const others = selected.filter((each) => each !== index);
    return timeline.goTo(
      isSelected ? (others.at(-1) ?? index) : index,
      isSelected ? others : [...others, index],
    );
  }
  timeline.goTo(index, isSelected ? selected : []);
  if (press.button) return;

  let gap: number | undefined;
  const move = (event: PointerEvent): void => {
    if (!isEditable || (gap === undefined && !isDrag(press, event))) return;
    gap = Math.round(along(row, event));
    row.style.setProperty('--gap', String(gap));
    row.toggleAttribute('data-dragging', true);
  };
  followPress(press, move, (release) => {
    row.removeAttribute('data-dragging');
    if (!release) return;
    if (gap === undefined) timeline.goTo(index);
    else panel.attempt(() => moveSelected(timeline, gap!));
  });
}

function openFrameMenu({ panel }: View, event: MouseEvent): void {
  event.preventDefault();
  const point = { x: event.clientX, y: event.clientY };
  panel.openActionMenu('animation-frame-menu', point, panel.t('animation.frames'));
}

/** A typed path may name what only the game has, but not a part of dacha's that a value would spoil. */
function canSet({ component, keys, field }: Property): boolean {
  return !!field || !(isFixed(component, keys[0]!) || isWhollyKnown(component, keys));
}

async function addProperty(view: View, place: ClipPlace, anchor: Element): Promise<void> {
  const shown = pathsOf(place.clip);
  const path = await pickPath(
    view,
    anchor,
    (property) => !shown.includes(property.path) && canSet(property),
  );
  if (path === undefined) return;
  const resting = readPath(puppetOf(view.subject), path) as Json | undefined;
  setValue(place, [0], path, typeof resting === 'object' ? 0 : (resting ?? 0));
}

function renderHead(view: View, place: ClipPlace): unknown {
  const { panel, timeline } = view;
  const { frame, selected } = timeline;
  const canvases = pictures(view, place.clip);
  return html`<div class="line head">
    <div class="label">
      ${textButton(view, panel.t('animation.addProperty'), (button) => addProperty(view, place, button))}
    </div>
    <div>
      <div
        class="cells ruler"
        aria-hidden="true"
        @pointerdown=${(event: PointerEvent) => scrub(view, event)}
      >
        ${canvases.map((_, index) => html`<span class=${index === frame ? 'playhead' : ''}>${index + 1}</span>`)}
      </div>
      <div
        class="cells frames"
        role="listbox"
        tabindex="0"
        aria-orientation="horizontal"
        aria-multiselectable="true"
        aria-label=${panel.t('animation.frames')}
        aria-activedescendant="frame-${frame}"
        @pointerdown=${(event: PointerEvent) => pressFrame(view, event)}
        @contextmenu=${(event: MouseEvent) => openFrameMenu(view, event)}
      >
        ${canvases.map(
          (canvas, index) =>
            html`<div
              role="option"
              part="frame"
              id="frame-${index}"
              aria-label=${panel.t('animation.frame', { number: index + 1 })}
              aria-selected=${selected.includes(index)}
            >
              ${canvas}
            </div>`,
        )}
      </div>
    </div>
  </div>`;
}

/** A value that is set in a selected frame is set in all of them. */
function renderProperty(view: View, place: ClipPlace, path: string): unknown {
  const { panel, timeline, subject } = view;
  const { frames } = place.clip;
  const { selected } = timeline;
  const property = propertyAt(subject, path);
  const { label, detail } = describe(view, property);
  const name = `${detail} › ${label}`;
  const root = puppetOf(subject);
  const [fault, params] = descend(root, property.children)
    ? (pathFinding(root, path) ?? [])
    : ['problem.deadPath', { component: 'Animatable', path }];
  const remove = (): void => setValue(place, range(0, frames.length), path, undefined);
  let held =
    (readPath(root, path) as Json | undefined) ??
    frames.find((frame) => frame.has(path))!.get(path);

  const cells = frames.map((frame, index) => {
    const value = frame.get(path);
    held = value ?? held;
    const control = valueControl(view, {
      config: property.config,
      field: property.field ?? field.json(),
      label: panel.t('animation.valueAt', { name, number: index + 1 }),
      value,
      held,
      isOptional: true,
      set: (next) => setValue(place, selected.includes(index) ? selected : [index], path, next),
    });
    const show = (): void => timeline.goTo(index, selected.includes(index) ? selected : []);
    return html`<div class=${classMap({ selected: selected.includes(index) })} @focusin=${show}>
      ${control}
    </div>`;
  });
  return html`<div class="line" part="row">
    <div class="label row" title=${fault ? panel.format({ key: fault, params }) : path}>
      ${fault ? html`<span class="fault row">${icon(TriangleAlert)}</span>` : nothing}
      <span class="grow truncate">${label} <span class="muted">${detail}</span></span>
      ${iconButton(view, X, panel.t('animation.removeProperty', { name }), remove)}
    </div>
    <div class="cells">${cells}</div>
  </div>`;
}

function renderSheet(view: View, place: ClipPlace): unknown {
  const { panel, timeline } = view;
  const sheet = timeline.values.showsSheet && view.isEditable && sheetOf(place);
  if (!sheet) return nothing;
  const { path, count } = sheet;
  const add = (index: number): void => {
    const { clip } = timeline.place!;
    const frame = withValue(newFrame(), path, index);
    // A lone frame that sets nothing only holds the place.
    if (clip.frames.length === 1 && !clip.frames[0]!.size)
      editFrames(timeline.place!, () => [frame]);
    else insertFrames(timeline, [frame]);
  };
  const buttons = (): unknown => {
    const frames = range(0, count).map((index) => new Map([[path, index]]));
    return pictures(view, { ...place.clip, frames }).map((canvas, index) => {
      const label = panel.t('animation.sheetFrame', { number: index });
      return html`<button
        type="button"
        part="button"
        title=${label}
        aria-label=${label}
        @click=${() => panel.attempt(() => add(index))}
      >
        ${canvas}
      </button>`;
    });
  };
  return html`<div class="sheet" role="group" aria-label=${panel.t('animation.sheet')}>
    <p class="muted">${panel.t('animation.sheetHint')}</p>
    ${whilePicturesHold(view, [path], buttons)}
  </div>`;
}

/** Frames in columns, and the properties that they set in rows. */
export function renderFrames(view: View, place: ClipPlace): unknown {
  const rows = repeat(
    pathsOf(place.clip),
    (path) => path,
    (path) => renderProperty(view, place, path),
  );
  return html`<div class="grid grow">${renderHead(view, place)}${rows}</div>
    ${renderSheet(view, place)}`;
}

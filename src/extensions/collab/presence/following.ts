import { TargetSet, type Editor, type EditorEvent, type Point } from '../../../core/index.js';
import { Viewports } from '../../../elements/shared/viewports.js';
import type { Box, Camera } from '../../../render/index.js';
import { isOnStage, type Peer, type Peers } from './peers.js';

/** The viewport's own range. */
const [MIN_ZOOM, MAX_ZOOM] = [0.001, 100];

/** Shows all that the other sees, in a viewport of any shape. */
function cameraOn({ minX, minY, maxX, maxY }: Box, size: Point): Camera {
  const zoom = Math.min(size.x / (maxX - minX), size.y / (maxY - minY), MAX_ZOOM);
  return { x: (minX + maxX) / 2, y: (minY + maxY) / 2, zoom: Math.max(zoom, MIN_ZOOM) };
}

const isSame = (a: Camera, b: Camera): boolean => a.x === b.x && a.y === b.y && a.zoom === b.zoom;

/** Keeps the scene and the camera on what another person sees, until the user goes their own way. */
export class Following {
  readonly #editor: Editor;
  readonly #peers: Peers;
  readonly #changed: () => void;
  #id: number | undefined;
  /** Where following last put the user. Any other scene or camera is their own doing. */
  #place: { sceneId?: string; templateId?: string; camera?: Camera } = {};

  /** `changed` hears when following starts or ends. */
  constructor(editor: Editor, peers: Peers, changed: () => void) {
    this.#editor = editor;
    this.#peers = peers;
    this.#changed = changed;
  }

  get peer(): Peer | undefined {
    return this.#peers.get(this.#id);
  }

  toggle(peer: Peer): void {
    if (peer.id === this.#id) return this.stop();
    this.#id = peer.id;
    this.#editor.notify({ key: 'presence.following', params: { name: peer.name } }, 'announcement');
    this.#catchUp();
    this.#changed();
  }

  stop(): void {
    if (this.#id === undefined) return;
    this.#id = undefined;
    this.#editor.notify({ key: 'presence.stopped' }, 'announcement');
    this.#changed();
  }

  hear(event: EditorEvent): void {
    // The view must not move under a drag.
    if (event.type === 'change' && event.origin === 'preview') this.stop();
    else if (event.type === 'view' || event.type === 'change') this.update();
  }

  /** Call it when a peer or a viewport has changed. */
  update(): void {
    if (this.#id === undefined) return;
    if (!this.peer || this.#hasStrayed()) this.stop();
    else this.#catchUp();
  }

  #hasStrayed(): boolean {
    const { sceneId, templateId, live } = this.#editor.view.state;
    const place = this.#place;
    if (live || sceneId !== place.sceneId || templateId !== place.templateId) return true;
    const camera = this.#editor.service(Viewports).active?.camera;
    return !!camera && !!place.camera && !isSame(camera, place.camera);
  }

  /** The first of a chain of followers. A ring has none, or its views would chase each other. */
  #leader(): Peer | undefined {
    const seen = new Set<Peer>();
    let peer = this.peer;
    while (peer?.following !== undefined && !seen.has(peer)) {
      seen.add(peer);
      peer = this.#peers.get(peer.following);
    }
    return peer?.following === undefined ? peer : undefined;
  }

  #catchUp(): void {
    const editor = this.#editor;
    const leader = this.#leader();
    const { sceneId, templateId } = leader && this.#mayEnter(leader) ? leader : editor.view.state;
    this.#place = { sceneId, templateId };
    const { state } = editor.view;
    if (sceneId !== state.sceneId || templateId !== state.templateId) {
      editor.view.set({ sceneId, templateId, selection: TargetSet.empty });
    }
    const viewport = editor.service(Viewports).active;
    if (!viewport) return;
    const size = { x: viewport.clientWidth, y: viewport.clientHeight };
    const view = leader && isOnStage(editor, leader) && size.x && size.y ? leader.view : undefined;
    const camera = view ? cameraOn(view, size) : viewport.camera;
    if (!isSame(camera, viewport.camera)) viewport.camera = camera;
    this.#place.camera = viewport.camera;
  }

  /** The place may not have reached this editor yet, or be one that the host hides. */
  #mayEnter({ sceneId, templateId }: Peer): boolean {
    const { project, view } = this.#editor;
    const shows = (tab: string): boolean => view.state.allowed.tabs?.includes(tab) ?? true;
    const hasScene =
      sceneId === view.state.sceneId || (project.scenes.has(sceneId!) && shows('scenes'));
    if (!hasScene || templateId === undefined) return hasScene;
    return project.templates.get(templateId)?.parentId === null && shows('templates');
  }
}

import { Play, Square } from 'lucide';
import { ProjectError } from '../../../core/project-error.js';
import type { Form } from './form.js';
import { button } from './row-parts.js';
import type { Slot } from './slot.js';
import { isMixed } from './values.js';

const SOUND = /\.(mp3|wav|ogg|m4a|flac)$/i;

/** The one sound that an inspector plays. */
const previews = new WeakMap<Form, { readonly path: string; stop(): void }>();

async function play(form: Form, path: string): Promise<void> {
  const { editor, host } = form;
  const audio = new Audio();
  const life = new AbortController();
  const { signal } = life;
  const stop = (): void => {
    if (signal.aborted) return;
    life.abort();
    unsubscribe();
    audio.pause();
    URL.revokeObjectURL(audio.src);
    previews.delete(form);
    host.requestUpdate();
  };
  // Its button goes with the selection or with an edit of the path, and nothing else could stop it.
  const unsubscribe = editor.subscribe(({ type }) => {
    if (type === 'view' || type === 'open' || type === 'change') stop();
  });
  host.whileConnected.addEventListener('abort', stop, { signal });
  audio.addEventListener('ended', stop);
  previews.set(form, { path, stop });
  host.requestUpdate();
  try {
    const file = await editor.assets.read(path);
    if (signal.aborted) return;
    audio.src = URL.createObjectURL(file);
    await audio.play();
  } catch (cause) {
    if (signal.aborted) return;
    stop();
    throw cause instanceof ProjectError ? cause : new ProjectError('asset.unreadable', { path });
  }
}

/** Plays and stops the file of an asset field, if that is a sound. */
export function soundButton(slot: Slot): unknown {
  const { form, field, values } = slot;
  const [path] = values;
  if (field.kind !== 'asset' || isMixed(slot) || typeof path !== 'string' || !SOUND.test(path)) {
    return '';
  }
  const isPlaying = previews.get(form)?.path === path;
  const toggle = (): unknown => {
    previews.get(form)?.stop();
    return isPlaying || play(form, path);
  };
  return isPlaying
    ? button(slot, 'inspector.stopSound', toggle, Square)
    : button(slot, 'inspector.playSound', toggle, Play);
}

import type { ProjectError } from '../../core/project-error.js';
import type { SaveDetail } from './saving.js';

/** The events of `<scene-editor>`, for `addEventListener`. */
export interface SceneEditorEventMap extends Omit<HTMLElementEventMap, 'error'> {
  save: CustomEvent<SaveDetail>;
  error: CustomEvent<ProjectError>;
}

/** `addEventListener` and `removeEventListener`, with those events typed. */
export interface ListenerMethod<Target, Options> {
  <Type extends keyof SceneEditorEventMap>(
    type: Type,
    listener: (this: Target, event: SceneEditorEventMap[Type]) => unknown,
    options?: boolean | Options,
  ): void;
  (type: string, listener: EventListenerOrEventListenerObject, options?: boolean | Options): void;
}

declare global {
  /** `save` bubbles, so a form or the document can listen for it. */
  interface GlobalEventHandlersEventMap {
    save: CustomEvent<SaveDetail>;
  }
}

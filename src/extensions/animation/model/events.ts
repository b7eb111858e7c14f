import type { Editor, Json } from '../../../core/index.js';

function* eventsIn(value: Json | undefined): Generator<string> {
  if (typeof value !== 'object' || !value) return;
  for (const [key, inner] of Object.entries(value)) {
    if (key === 'eventType' && typeof inner === 'string' && inner) yield inner;
    else yield* eventsIn(inner);
  }
}

const HOLDERS = ['Animatable', 'KeyboardControl', 'MouseControl'];

/** The events that the game has defined, and those that the project's animations and controls use. */
export function eventsOf(editor: Editor): string[] {
  const { project } = editor;
  const events = new Set(editor.registry('events').items.keys());
  for (const scope of [null, ...project.sceneIds]) {
    for (const { components } of project.tree(scope).values()) {
      for (const { name, config } of components) {
        if (HOLDERS.includes(name)) for (const event of eventsIn(config)) events.add(event);
      }
    }
  }
  return [...events].sort();
}

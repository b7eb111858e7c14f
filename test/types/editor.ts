import { defineComponent, field, Problems, type Editor, type Target } from 'scene-elements/core';

declare const editor: Editor;
declare const target: Target;

const Lamp = defineComponent('Lamp', { radius: field.number() });

editor.addComponent(target, Lamp);
editor.addComponent(target, 'Lamp');
// @ts-expect-error A component is its definition or its name.
editor.addComponent(target, 1);

editor.notify('Saved');
editor.notify('The server is down.', 'error');
// @ts-expect-error There is no such level.
editor.notify('Saved', 'loud');

export const texts: string[] = editor.service(Problems).list.map(({ text }) => text);

import { type SceneEditor } from 'scene-elements';

declare const element: SceneEditor;

element.addEventListener('save', ({ detail }) => detail.waitUntil(Promise.resolve(detail.text)));
element.addEventListener('error', ({ detail }) => detail.key satisfies string);
element.addEventListener('keydown', ({ key }) => key satisfies string);
document.addEventListener('save', ({ detail }) => detail.revision satisfies number);
// @ts-expect-error A save has no such member.
element.addEventListener('save', ({ detail }) => detail.file);

export const plain: HTMLElement = element;
export const zoom: number | undefined = element.viewport?.camera.zoom;

element.editor.use({
  importers: [
    {
      id: 'names',
      accept: ['.txt'],
      read: (file, { editor }) => ({ edit: () => void editor.createScene(file.name) }),
    },
  ],
});

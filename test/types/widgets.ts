import { FieldWidgets, type Editor } from 'scene-elements';

declare const editor: Editor;

export const remove: () => void = editor.service(FieldWidgets).register('slider', (set, field) => {
  const { min = 0, max = 100 } = field;
  const element = Object.assign(document.createElement('input'), { type: 'range', min, max });
  element.onchange = () => set(Math.min(max, element.valueAsNumber));
  return { element, update: ({ readonly }) => (element.disabled = readonly) };
});

editor.use({
  widgets: {
    slider(set, { min, max }) {
      const element = Object.assign(document.createElement('input'), { type: 'range', min, max });
      element.onchange = () => set(element.valueAsNumber);
      // @ts-expect-error A field may have no `min`.
      min.toFixed();
      return { element, update() {} };
    },
  },
});

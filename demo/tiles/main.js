import 'scene-elements';

const element = document.querySelector('scene-editor');
await element.loadComplete;
element.editor.view.set({ tool: 'tiles' });

import 'scene-elements';

for (const host of document.querySelectorAll('[data-template]')) {
  host.loadComplete.then(() => {
    const { editor, dataset } = host;
    const templates = editor.project.templates.children(null);
    editor.openTemplate(templates.find(({ name }) => name === dataset.template).id);
    editor.select([]);
  });
}

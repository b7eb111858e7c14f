export const strings = {
  'edit.classes': '{count} classes',
  'edit.classes.one': '1 class',
  'edit.autosave': 'Autosave every {seconds} s',
  'edit.noEngine': 'To play on the real engine, run “npm install dacha”.',
  'edit.cannotPlay': 'The game’s code does not compile. {cause}',
  'edit.unstored':
    '{owner}.{field} is shown with its default, but is not stored, so the game gets no value.',
  'edit.storeDefaults': 'Store the defaults',
  'edit.retry': 'Compile again',
  'edit.offline':
    'scene-elements has stopped, so nothing can be saved. Start it again, and its new page will offer your unsaved edits.',
  'edit.unreadable': 'The file on disk cannot be merged, so autosave is waiting. {cause}',
  'edit.autosaveFailed': 'Autosave failed. {cause}',
  'edit.new.component': 'New component…',
  'edit.new.system': 'New system…',
  'edit.new.behavior': 'New behaviour…',
  'edit.name': 'Name',
  'edit.nameRule': 'Start with a capital, and use only letters and digits.',
  'edit.nameTaken': 'The game has a “{name}” already.',
  'edit.create': 'Create',
  'edit.created': 'Wrote {file}',
  'edit.start': 'Start a project',
  'edit.startTitle': 'There is no project in {name} yet',
  'edit.startBody':
    'Starting one writes {file} and an assets folder, and dacha-workbench.config.js if there is none. Nothing is replaced.',
};

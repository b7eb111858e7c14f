import { ProjectError, type Message } from '../../../core/index.js';

export const uiStrings = {
  'tiled.import': 'Import a Tiled map…',
  'tiled.notAllowed': 'Maps cannot be imported here.',
  'tiled.noMap': 'None of those files is a map. Choose a .tmx, .tmj or .json file from Tiled.',
  'tiled.properties': 'Properties from Tiled',
  'tiled.propertiesBody':
    'dacha ignores these. To use them in the game, define a component with the name of their class, and import the map again.',
  'tiled.reading': 'Reading “{name}”',
  'tiled.importing': 'Importing “{name}”',
  'tiled.missing': '“{name}” needs more files',
  'tiled.missingBody':
    'Choose them, or a folder that has them somewhere inside. Skip imports the map without them.',
  'tiled.chooseFiles': 'Choose files…',
  'tiled.chooseFolder': 'Choose folder…',
  'tiled.without': 'Skip',
  'tiled.again': '“{name}” has been imported before',
  'tiled.againBody':
    'Updating its scene brings in what has changed in the map, and keeps what was added or changed here.',
  'tiled.update': 'Update “{name}”',
  'tiled.addScene': 'Add as a new scene',
  'tiled.imported': 'Imported “{name}”',
  'tiled.updated': 'Updated “{name}”',
  'tiled.reportBody': '{count} things could not be carried over as they are:',
  'tiled.reportBody.one': 'One thing could not be carried over as it is:',
};

export function refusal(key: keyof typeof uiStrings, params: Message['params'] = {}): ProjectError {
  return new ProjectError(key, params, { strings: uiStrings });
}

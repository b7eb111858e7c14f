export const renderMessages = {
  'render.tooLarge': 'The image “{path}” is past the limit of {limit} pixels a side.',
  'render.notPng': 'dacha loads only images that end in .png, so “{path}” is not drawn.',
  'render.notFont': '“{path}” is not a bitmap font in the BMFont XML format.',
  'render.handlesFailed': 'The handles of {id} failed: {cause}',
  'render.viewFailed': 'The view of {component} failed on “{actor}”: {cause}',
  'render.tainted':
    'The picture cannot be exported, because an image came from another origin without CORS headers: {paths}',
  'render.nothing': 'There is nothing to export.',
  'render.exportFailed': 'The browser could not make a picture of {width} × {height} pixels.',
  'render.noExtra': 'There is no extra named “{name}”.',
  'render.noActor': 'The scene has no actor with the id “{id}”.',
};

export const assetMessages = {
  'asset.badPath':
    'A file cannot be stored as “{path}”. A path stays inside the assets folder, and its names neither start nor end with a dot or a space, nor hold any of < > : " | ? *',
  'asset.linked': '“{path}” is a link, which could lead out of the assets folder.',
  'asset.taken': 'There is already a file named “{path}”.',
  'asset.notStored': '“{path}” could not be stored, so it is kept in this page. {cause}',
  'asset.cannotRemove': '“{path}” is stored where this page cannot delete it.',
  'asset.fontPage': 'The font “{font}” names this image, so it has to keep its name.',
  'asset.fontFolder': 'A font has to stay in the folder of its images.',
  'asset.otherEnding': 'The name has to end in {ending}, as the file is of that kind.',
  'limit.zipBytes': 'That is past the limit of {limit} bytes in a zip, once unpacked.',
  'limit.zipFiles': 'That is past the limit of {limit} files in a zip.',
};

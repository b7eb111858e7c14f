export const commandMessages = {
  'refused.noScene': 'There is no scene with the id “{id}”.',
  'asset.missing': 'The asset “{path}” was not found.',
  'asset.blocked': '“{path}” is outside the assets folder, so it was not loaded.',
  'asset.noUpload': 'This page takes no uploads.',
};

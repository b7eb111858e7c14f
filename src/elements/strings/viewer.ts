export const viewerStrings = {
  'viewer.failed': 'The scene could not be shown.',
  'viewer.http': 'The server answered {status} for {url}.',
  'viewer.network': '{url} could not be fetched. Check the address, the connection and CORS.',
  'viewer.playFailed': 'The scene could not be played.',
  'viewer.role': 'interactive scene',
  'viewer.hint': 'The arrow keys pan, + and − zoom, 0 resets, and Space plays.',
  'viewer.gameHint': 'The game has the keys. Escape pauses it.',
  'viewer.play': 'Play (Space)',
  'viewer.pause': 'Pause',
  'viewer.zoomIn': 'Zoom in (+)',
  'viewer.zoomOut': 'Zoom out (−)',
  'viewer.reset': 'Reset (0)',
};

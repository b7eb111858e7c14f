export const importMessages = {
  'import.levels': 'Levels that became scenes: {count}.',
  'import.systems': 'The old scenes’ systems became one list, with Renderer for SpriteRenderer.',
  'import.layers': 'The sorting layers moved to the “sorting” option.',
  'import.sprites': 'Sprites rewritten in today’s fields: {count}.',
  'import.colliders': 'ColliderContainers that became Colliders: {count}.',
  'import.transforms': 'Transforms adjusted so that everything stays where it was: {count}.',
  'import.turned': 'Sprite rotations added to their actor’s Transform: {count}.',
  'import.hidden': 'Sprites disabled because, with no Transform, they were not drawn: {count}.',
  'import.cameras': 'Initial cameras marked as current: {count}.',
  'import.scenes':
    'The old scenes are kept under “legacyScenes”. dacha ignores them and the loaders.',
  'import.components': 'These components are unchanged, and may need porting: {names}.',
  'import.order':
    'Sort offsets are unchanged, but dacha now sorts by a sprite’s centre, not its bottom edge.',
};

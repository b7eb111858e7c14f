export const animatorMessages = {
  'animator.failed': 'The animation of “{actor}” failed: {cause}',
  'animator.actorProperty': 'A frame sets “{path}”, which is no field of a component.',
  'animator.noFrame': 'The state “{name}” has no frame to show. Check its frames and its speed.',
  'animator.noState': 'There is no state with the id “{id}”.',
  'animator.operation': 'A condition has the unknown comparison “{operation}”.',
};

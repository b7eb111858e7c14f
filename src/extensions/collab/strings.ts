import { sharingMessages } from '../../core/sharing/index.js';

export const collabStrings = {
  ...sharingMessages,
  'collab.notEmpty': 'The shared document holds a project already.',
  'collab.unsaved': 'Save or discard your changes to join the shared project.',
  'collab.left': 'You have opened another project, and so have left the shared one.',
  'collab.unreadable': 'The shared project cannot be read, so editing is paused. {cause}',
  'collab.deleted': 'Someone else has deleted “{name}”.',
  'collab.revived': '“{name}” was deleted while someone was using it, so it was kept.',
  'collab.orphan': '“{name}” was in something that has been deleted. It was kept, and moved up.',
  'collab.loop': 'Two moves put “{name}” inside itself, so it was moved to the top.',
  'collab.unpacked': 'Two edits nested “{name}” inside itself, so it was unpacked.',
  'collab.others': '{first} {count} others were kept too.',
  'collab.others.one': '{first} One other was kept too.',
};

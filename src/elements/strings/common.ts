export const commonStrings = {
  'common.cancel': 'Cancel',
  'common.close': 'Close',
  'common.search': 'Search',
  'common.noMatches': 'Nothing matches.',
  'common.more': '{count} more. Type to narrow the list.',
  'common.unexpected': 'Something went wrong: {cause}',
  'common.undone': 'Undone',
  'common.redone': 'Redone',
  'common.withShortcut': '{label} ({shortcut})',
};

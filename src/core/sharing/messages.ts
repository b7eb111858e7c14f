export const sharingMessages = {
  'shared.empty': 'The shared document holds no project.',
  'shared.format':
    'The shared document is not in format {known}. A newer editor may have written it.',
};

export const editorStrings = {};

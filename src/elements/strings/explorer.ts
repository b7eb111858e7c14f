export const explorerStrings = {};

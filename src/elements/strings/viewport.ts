export const viewportStrings = {};

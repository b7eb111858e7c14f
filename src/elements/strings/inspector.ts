export const inspectorStrings = {};

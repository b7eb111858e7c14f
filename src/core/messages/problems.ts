export const problemMessages = {};

// The entry `scene-elements/collab`. It needs no DOM.
export { connect, type ConnectOptions } from './connect.js';
export type { Provider, User } from './presence/index.js';
export { hasProject, readProject, writeProject } from './shared-doc.js';

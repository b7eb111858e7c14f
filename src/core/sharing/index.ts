// The entry `scene-elements/sharing`: a project as cells that writers share, over any transport.
export type { Cells, CellWrites } from './cell-store.js';
export type { Rescue } from './derivation.js';
export { sharingMessages } from './messages.js';
export { changeTo, SharedProject } from './shared-project.js';

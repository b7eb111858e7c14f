import './all-in-one.js';
import './elements/scene-viewer/define.js';

// eslint-disable-next-line no-restricted-syntax -- The two entries differ only in defining the tags.
export * from './classes.js';

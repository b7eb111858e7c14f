import type { Extension } from '../../core/extensions/extension.js';

/**
 * What each editor that an element makes starts with. Elements cannot import extensions, so the
 * all-in-one entries fill the list before they define any tag.
 */
export const defaultExtensions: Extension[] = [];

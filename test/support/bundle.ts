/** `it` for a test that looks inside the editor, which the one-file bundle does not allow. */
export const itInSource = (globalThis as { TEST_BUNDLE?: boolean }).TEST_BUNDLE ? it.skip : it;

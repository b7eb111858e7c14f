const page = globalThis as { Konva?: unknown };
const hadKonva = 'Konva' in page;
const hostKonva = page.Konva;

// Assigned, not deleted: a global that was declared with `var` cannot be deleted.
page.Konva = undefined;

/** Puts the page's `Konva` global back as it was before this module loaded. */
export function restoreHostKonva(): void {
  if (hadKonva) page.Konva = hostKonva;
  else delete page.Konva;
}

/** Past any of these, a map is refused before its cells are unpacked. */
export const mapLimits = {
  /** Bytes in a map, a tileset or a template. */
  fileBytes: 128_000_000,
  /** Cells in all layers together, empty ones included. */
  cells: 50_000_000,
  /** Levels of groups, and of class properties. */
  depth: 50,
} as const;

/**
 * The bundle's Konva only draws: its stage takes no input, and picking uses geometry. By module,
 * these are the methods for pointers, dragging and hit canvases. Konva itself calls those in
 * EMPTIED, which stay and do nothing. Those in REMOVED go, so that a host's call to one throws.
 */
const EMPTIED = {
  DragAndDrop: '_listenToWindow',
  Layer: 'drawHit',
  Container: 'drawHit',
  Node: '_dragChange',
  Shape: 'drawHit',
  Stage: '_bindContentEvents',
};
const REMOVED = {
  DragAndDrop: '_drag _endDragBefore',
  Container: 'getAllIntersections',
  Layer: 'getIntersection _getIntersection toggleHitCanvas',
  Node: 'getRelativePointerPosition startDrag _createDragElement _setDragPosition _listenDrag',
  Shape: 'intersects drawHitFromCache',
  Stage: `getIntersection setPointersPositions _setPointerPosition _getContentPosition _cancelClick
    _pointerEventsEnabled _pointerenter _pointerover _pointerleave _pointerdown _pointermove
    _pointerup _pointercancel _lostpointercapture _contextmenu _wheel`,
};

/** The methods of a module's top-level classes and objects. */
function methodsOf(program) {
  return program.body
    .map((statement) => statement.declaration ?? statement)
    .flatMap((node) => node.declarations?.map(({ init }) => init) ?? node)
    .flatMap(
      (node) => (node?.type === 'ClassDeclaration' ? node.body.body : node?.properties) ?? [],
    );
}

/** A Rollup plugin. It fails the build if Konva no longer has what it takes out. */
export function drawOnlyKonva() {
  return {
    name: 'draw-only-konva',
    transform(code, id) {
      const module = /konva.lib.(\w+)\.js$/.exec(id)?.[1];
      if (!REMOVED[module]) return null;

      const methods = methodsOf(this.parse(code));
      const cuts = [EMPTIED[module], ...REMOVED[module].split(/\s+/)].map(
        (name) =>
          methods.find(({ key }) => key?.name === name) ??
          this.error(`Konva's ${module} no longer has ${name}`),
      );
      for (const { key, start, end } of cuts.sort((a, b) => b.start - a.start)) {
        const rest = code.slice(end);
        const kept =
          key.name === EMPTIED[module] ? `${key.name}() {}${rest}` : rest.replace(/^,/, '');
        code = code.slice(0, start) + kept;
      }
      return { code, map: null };
    },
  };
}

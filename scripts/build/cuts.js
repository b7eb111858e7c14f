// What the one-file bundle leaves out of its dependencies, or changes in them.

const names = (text) => text.trim().split(/\s+/);

/**
 * Konva's dragging, pointers, hit canvases, debugging, and hooks for classes that the bundle lacks.
 * A statement that calls or sets one goes with it, and so does an `if` that tests one.
 */
export const KONVA_UNUSED = new Set(
  names(`
  DD startDrag stopDrag isDragging isDragReady isTransforming setDraggable getDragDistance
  _dragChange _dragCleanup _endDrags _createDragElement _setDragPosition _listenDrag _dragEventId

  PointerEvents hasPointerCapture setPointerCapture releaseCapture getRelativePointerPosition
  getPointerPosition getPointersPositions setPointersPositions _setPointerPosition _getPointerById
  _pointerPositions _changedPointerPositions _pointerStates _lastClicks _pointerEventsEnabled
  _bindContentEvents _batchEvents _getContentPosition _cancelClick _contextmenu _wheel
  _pointerenter _pointerover _pointerleave _pointerdown _pointermove _pointerup _pointercancel
  _lostpointercapture _getEventType _getFirstPointerId

  HitCanvas drawHitFromCache shouldDrawHit intersects getIntersection _getIntersection
  getAllIntersections getHitCanvas toggleHitCanvas _getCachedHitCanvas _syncHitCanvasSize
  _hitGraphStale bufferHitCanvas colorKey hasHitStroke _fillFuncHit _strokeFuncHit
  getHitColor getHitColorKey getSnappedHexColor isCanvasFarblingActive getRandomColor
  enableHitGraph disableHitGraph setHitGraphEnabled getHitGraphEnabled
  setStrokeHitEnabled getStrokeHitEnabled

  enableTrace traceArr getTrace clearTrace _trace _enableTrace isUnminified backCompat
  warn showWarnings isValidSelector

  dragBoundFunc dragDistance eventBatchFunc hitGraphEnabled strokeHitEnabled absolutePosition
  _attrsVersion _attrsAffectingSize _notifiesBoundsChange _releaseTweenData
  _subtreeObserverCount _addSubtreeObserver _removeSubtreeObserver
`),
);

/** Methods of Konva's context that only pass their arguments on to the canvas's. */
const FORWARDED = names(`arc arcTo beginPath bezierCurveTo clearRect clip closePath createImageData
  createLinearGradient createPattern createRadialGradient drawImage ellipse fill fillRect
  getImageData getLineDash lineTo measureText moveTo putImageData quadraticCurveTo rect restore
  rotate roundRect save scale setLineDash setTransform strokeRect strokeText transform translate`);

/** By file: `members` to take out, and code to `replace`. */
export const CUTS = {
  // Of Konva, hosts reach only the classes in `shapes`. The stage and its layer are the renderer's.
  'konva/lib/Stage.js': {
    members: names(`setContainer clear clone getContent getLayers cache clearCache draw
      _toKonvaCanvas _checkVisibility`),
    replace: [
      ['super(checkNoClip(config))', 'super(config)'],
      [/this\.on\('visibleChange.*?this\._checkVisibility\(\);/s, ''],
      [
        /type !== 'Layer' && type !== 'FastLayer'|arguments\.length > 1|!container(?=\) \{)/g,
        'false',
      ],
    ],
  },
  'konva/lib/Layer.js': {
    members: names(`createPNGStream clear setZIndex moveToTop moveUp moveDown moveToBottom remove
      getWidth setWidth getHeight setHeight _syncCanvasOrder _toKonvaCanvas _checkVisibility drawHit`),
    replace: [
      [/this\.on\('visibleChange.*?this\._checkVisibility\(\);/s, ''],
      [', this.getHitCanvas()._canvas)', ')'],
      ["type !== 'Group' && type !== 'Shape'", 'false'],
    ],
  },
  'konva/lib/Global.js': {
    members: names(`dblClickWindow pointerEventsEnabled hitOnDragEnabled capturePointerEventsEnabled
      legacyTextRendering dragButtons document version _injectGlobal`),
    replace: [
      // The `Konva` global belongs to the host.
      ['Konva._injectGlobal(Konva);', ''],
      [/const glob = [^;]+/, 'const glob = globalThis'],
      ['isBrowser: detectBrowser()', "isBrowser: typeof window !== 'undefined'"],
    ],
  },
  // The editor owns a view's place on the screen, and nothing stores or exports one.
  'konva/lib/Node.js': {
    members: names(`toDataURL toImage toBlob toObject toJSON create _createNode
      dispatchEvent addEventListener removeEventListener _delegate
      getAncestors findAncestor findAncestors getDepth getAbsoluteZIndex isClientRectOnScreen
      setAbsolutePosition _setTransform _clearTransform _beginUpdateBatch _isMatch`),
    replace: [
      ['if (drawBorder)', 'if (false)'],
      [/ \+\s+' This post my help[^']+'/, ''],
      [/for \(let parent = [^{]+\{\s+const cache = parent\._getCanvasCache.*?\n {4}\}/s, ''],
      // The host's Konva calls these on a parent and on a child.
      [/_notifySubtreeChange\(\) \{.*?\n {4}\}/s, '_notifySubtreeChange() {} drawHit() {}'],
      // The browser applies CSS filters; this is Konva's stand-in for one that cannot.
      ['filter = parseCSSFilters(filter);', ''],
      [/for \(const name of \['grayscale'.*?\n\}/s, ''],
    ],
  },
  'konva/lib/Container.js': { members: names('toObject drawHit') },
  'konva/lib/Canvas.js': {
    members: names('toDataURL setSizeIfChanged setPixelRatio setWidth setHeight'),
  },
  'konva/lib/Context.js': {
    members: FORWARDED,
    replace: [
      ["'patternQuality' in context", 'false'],
      [
        /$/,
        `for (const name of '${FORWARDED}'.split(',')) {
          Context.prototype[name] = function (...values) { return this._context[name](...values); };
        }`,
      ],
    ],
  },
  'konva/lib/Factory.js': {
    members: ['afterSetFilter'],
    replace: [['getComponentValidator(components)', 'undefined']],
  },
  'konva/lib/Shape.js': {
    // The constructor only hands out a hit colour, and the others need a layer.
    members: names('constructor getContext getCanvas drawHit'),
    replace: [
      // Only TextPath sets it.
      [/this\._styleTransform/g, 'undefined'],
      // The browser can fade a shadow's colour, which spares Konva's parser and its table of names.
      [
        /const rgba = Util\.colorToRGBA[^}]+\}/,
        `const share = Math.min(this.shadowOpacity(), 1) * 100;
        return \`color-mix(in srgb, \${this.shadowColor() || 'black'} \${share}%, transparent)\`;`,
      ],
    ],
  },
  'konva/lib/Util.js': {
    members: names(`getRGB colorToRGBA _namedColorToRBA _rgbColorToRGBA _hslColorToRGBA _rgbToHex
      _hex3ColorToRGBA _hex4ColorToRGBA _hex6ColorToRGBA _hex8ColorToRGBA _hexToRgb _isNumber
      _prepareArrayForTween _getProjectionToLine _getProjectionToSegment drawRoundedPolygonPath
      _isBoolean _sign _inRange _assign each cloneArray degToRad createPath2D _urlToImage
      createImageElement _prepareToStringify _isElement _isString haveIntersection getTranslation`),
    // Drawing happens only in a page.
    replace: [
      [/if \(typeof document === 'undefined'[^)]*\)/g, 'if (false)'],
      ["typeof win.requestAnimationFrame === 'function'", 'true'],
      ['const { createDOMMatrix, createPath2D } = Util;', ''],
    ],
  },

  'colord/index.mjs': {
    members: names(`isDark isLight isEqual toHsl toHslString toHsv invert saturate desaturate
      grayscale lighten darken rotate hue`),
    // We give it no HSL or HSV objects.
    replace: [[/,\[function\(r\)\{var n=r\.h,e=r\.s,u=r\.l.*?"hsv"\]/, '']],
  },
  // Drafts name their own store.
  'idb-keyval/dist/index.js': { replace: [[/ = defaultGetStore\(\)/g, '']] },
  'browser-fs-access/dist/index.modern.js': {
    replace: [
      // Marked so, the functions that we do not import can go.
      [/Promise\.resolve\(\)\.then\(/g, '/*#__PURE__*/Promise.resolve().then('],
      // A stand-in for async iterators, which every browser with folder handles has.
      [/function\(e\)\{var t,n,r,i=2;.*?async iterable"\)\}/, ''],
      [/catch\(e\)\{l=!0,o=e\}finally.*?throw o\}\}/, 'finally{}'],
    ],
  },

  // Lit's browser build needs a DOM at import, and the bundle may be imported on a server.
  'lit-html/lit-html.js': {
    replace: [['=document,', '=globalThis.document??{createTreeWalker(){}},']],
  },
  // Only our own templates use these, so their checks for misuse never fire.
  'lit-html/directives/live.js': { members: ['constructor'] },
  'lit-html/directives/repeat.js': { members: ['constructor'] },
  '@lit/reactive-element/css-tag.js': {
    replace: [
      [/throw Error\("(CSSResult|Value passed).*?\."\)/g, ''],
      // Every browser that runs the editor can adopt style sheets.
      [/e=t\.ShadowRoot&&[^,]+/, 'e=true'],
    ],
  },
  '@lit/reactive-element/reactive-element.js': {
    replace: [['extends HTMLElement', 'extends(globalThis.HTMLElement??Object)']],
  },
};

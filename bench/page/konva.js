// Plain Konva at its best: one flat layer, a node for each view, nothing listening.
import Konva from 'konva';
import { HEIGHT, WIDTH } from './clock.js';

function collectViews({ scenes, templates, startSceneId }) {
  const byId = new Map();
  const register = (template) => {
    byId.set(template.id, template);
    template.children.forEach(register);
  };
  templates.forEach(register);
  const views = [];
  const visit = (actor, parent) => {
    const configs = {};
    for (const { name, config } of byId.get(actor.templateId)?.components ?? [])
      configs[name] = config;
    for (const { name, config } of actor.components) configs[name] = config;
    const {
      offsetX = 0,
      offsetY = 0,
      rotation = 0,
      scaleX = 1,
      scaleY = 1,
    } = configs.Transform ?? {};
    const matrix = parent
      .copy()
      .translate(offsetX, offsetY)
      .rotate((rotation * Math.PI) / 180)
      .scale(scaleX, scaleY);
    for (const config of [configs.Sprite, configs.Shape, configs.Mesh]) {
      if (config && !config.disabled) views.push({ config, matrix });
    }
    for (const child of actor.children) visit(child, matrix);
  };
  const root = new Konva.Transform();
  for (const actor of scenes.find(({ id }) => id === startSceneId).actors) visit(actor, root);
  return views;
}

function frameOf(image, { slice, color }) {
  const canvas = new OffscreenCanvas(image.width / slice, image.height);
  const context = canvas.getContext('2d');
  context.drawImage(image, 0, 0);
  context.globalCompositeOperation = 'multiply';
  context.fillStyle = color;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.globalCompositeOperation = 'destination-in';
  context.drawImage(image, 0, 0);
  return canvas.transferToImageBitmap();
}

async function loadFrames(views) {
  const configs = [...new Set(views.map(({ config }) => config))].filter(({ src }) => src);
  const images = new Map(configs.map(({ src }) => [src, undefined]));
  for (const src of images.keys()) images.set(src, Object.assign(new Image(), { src }));
  await Promise.all([...images.values()].map((image) => image.decode()));
  const frames = new Map();
  return new Map(
    configs.map((config) => {
      const key = config.color + config.slice + config.src;
      if (!frames.has(key)) frames.set(key, frameOf(images.get(config.src), config));
      return [config, frames.get(key)];
    }),
  );
}

function nodeOf({ config, matrix }, image) {
  const { width = config.sizeX, height = config.sizeY, opacity } = config;
  const [a, b, c, d, x, y] = matrix.m;
  const attrs = {
    ...(a === 1 && !b && !c && d === 1 ? { x, y } : matrix.decompose()),
    width,
    height,
    offsetX: width / 2,
    offsetY: height / 2,
    listening: false,
    perfectDrawEnabled: false,
  };
  if (opacity < 1) attrs.opacity = opacity;
  if (!image) return new Konva.Rect({ ...attrs, fill: config.fill ?? config.color });
  if (config.fit === 'repeat') return new Konva.Rect({ ...attrs, fillPatternImage: image });
  attrs.image = image;
  return new Konva.Image(attrs);
}

export const prepare = (text) => text;

export async function open(text, camera) {
  Konva.autoDrawEnabled = false;
  const project = JSON.parse(text);
  const { layers } = project.globalOptions.find(({ name }) => name === 'sorting').options;
  const ranks = new Map(layers.map(({ name }, index) => [name, index]));
  const views = collectViews(project).sort(
    (a, b) =>
      ranks.get(a.config.sortingLayer) - ranks.get(b.config.sortingLayer) ||
      a.matrix.m[5] - b.matrix.m[5] ||
      a.matrix.m[4] - b.matrix.m[4],
  );
  const frames = await loadFrames(views);
  const stage = new Konva.Stage({ container: 'game', width: WIDTH, height: HEIGHT });
  const layer = new Konva.Layer({ listening: false, imageSmoothingEnabled: false });
  stage.add(layer);
  for (const view of views) layer.add(nodeOf(view, frames.get(view.config)));
  const view = viewOf(layer);
  view.look(camera);
  return view;
}

/** Apart from `open`, so that it holds on to none of the document. */
function viewOf(layer) {
  return {
    canvas: layer.getNativeCanvasElement(),
    look({ x, y, zoom }) {
      layer.setAttrs({
        x: WIDTH / 2 - x * zoom,
        y: HEIGHT / 2 - y * zoom,
        scaleX: zoom,
        scaleY: zoom,
      });
      layer.draw();
    },
  };
}

import { defineComponent, defineHandles, Editor, field, sizeHandles } from 'scene-elements';
import { shapes, ViewTemplate, type RenderedObject, type ViewContext } from 'scene-elements';

const Rug = defineComponent('Rug', {
  width: field.number(),
  depth: field.number(),
  weave: field.select(['flat', 'tufted']),
  fringe: field.optional(field.color()),
  knots: field.list(field.struct({ x: field.number(), y: field.number() })),
});

class RugView extends ViewTemplate {
  getInstance({ config }: ViewContext<typeof Rug>): RenderedObject {
    config.weave satisfies 'flat' | 'tufted';
    // @ts-expect-error The definition has no such field.
    void config.height;
    return new shapes.Rect({ width: config.width, height: config.depth });
  }
}

const knots = defineHandles(Rug, ({ config }) => ({ handles: [], lines: [config.knots] }));

new Editor().use({
  views: { Rug: new RugView() },
  handles: [knots, sizeHandles(Rug, 'width', 'depth'), sizeHandles('Other', 'a', 'b')],
});

// @ts-expect-error The definition has no such field.
sizeHandles(Rug, 'width', 'height');

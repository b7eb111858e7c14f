import { inBlocks } from './blocks.js';
import { compress, compressParts } from './compress.js';
import { shortMemberNames } from './members.js';
import { orderedParts } from './parts.js';
import { rename } from './rename.js';
import { shorten } from './shorten.js';

/** A Rollup plugin that minifies a chunk for its gzipped size. */
export function minify({ banner }) {
  return {
    name: 'minify',
    async renderChunk(code, chunk) {
      const parts = orderedParts(chunk);
      const { blocks, strict } = inBlocks(compressParts(parts, code));
      await import(`data:text/javascript,${encodeURIComponent(strict)}`).catch(({ message }) =>
        this.error(`The bundle does not load with its parts reordered: ${message}`),
      );
      const mangleProps = shortMemberNames(chunk.facadeModuleId, parts);
      return `${banner}\n${rename(compress(shorten(blocks), { mangleProps }))}`;
    },
  };
}

// Writes custom-elements.json from the element classes, and all that is generated from it.
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { elementReference } from './element-reference.js';
import { reactTypes, vueTypes } from './framework-types.js';

const modules = readdirSync('src', { recursive: true })
  .map((file) => `src/${file.replaceAll('\\', '/')}`)
  .filter((path) => /^src\/(elements|extensions)\/.*\.ts$/.test(path))
  .sort()
  .map((path) =>
    ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true),
  );

/** The analyzer has a property inherit `readonly` even where a subclass adds a setter. */
const settersPlugin = {
  name: 'setters',
  analyzePhase({ node, moduleDoc }) {
    if (!ts.isSetAccessor(node)) return;
    const owner = moduleDoc.declarations.find(({ name }) => name === node.parent.name?.text);
    const member = owner?.members?.find(({ name }) => name === node.name.text);
    if (member) member.readonly = false;
  },
};

const analysed = create({ modules, plugins: [...litPlugin(), settersPlugin] });

const isPublic = ({ name, description, privacy = 'public', static: isStatic }) =>
  description && privacy === 'public' && !isStatic && !name.startsWith('#');

/** Only the documented API of the elements, at the paths that the package ships. */
const manifest = {
  schemaVersion: analysed.schemaVersion,
  modules: analysed.modules.flatMap(({ path, declarations }) =>
    declarations
      .filter(({ tagName }) => tagName)
      .map((element) => ({
        kind: 'javascript-module',
        path,
        declarations: [
          {
            ...element,
            members: element.members?.filter(isPublic),
            events: element.events?.filter(isPublic),
          },
        ],
        exports: [
          { kind: 'js', name: element.name, declaration: { name: element.name } },
          {
            kind: 'custom-element-definition',
            name: element.tagName,
            declaration: { name: element.name },
          },
        ],
      })),
  ),
};
const shippedPaths = (key, value) =>
  key === 'path' || key === 'module' ? value.replace(/^\/?src(.*)\.[jt]s$/, 'dist$1.js') : value;
writeFileSync('custom-elements.json', `${JSON.stringify(manifest, shippedPaths, 2)}\n`);

const elements = manifest.modules
  .flatMap(({ declarations }) => declarations)
  .sort((a, b) => (b.tagName === 'scene-editor') - (a.tagName === 'scene-editor'));
writeFileSync('docs/elements.md', elementReference(elements));
for (const [name, types] of Object.entries({ react: reactTypes, vue: vueTypes })) {
  writeFileSync(`dist/${name}.d.ts`, types(elements));
  writeFileSync(`dist/${name}.js`, 'export {};\n');
}

import { readFileSync } from 'node:fs';

const comment = (text) => `/** ${text.replace(/\s+/g, ' ')} */`;

/** The properties, bare attributes and listeners of one element, as members of a type literal. */
function members({ name, members = [], attributes = [], events = [] }, listenerName) {
  const properties = members.filter(({ kind, readonly }) => kind === 'field' && !readonly);
  const otherAttributes = attributes.filter(
    (attribute) => attribute.description && !members.some((it) => it.name === attribute.name),
  );
  const line = (key, { description }, type) => `  ${comment(description)}\n  '${key}'?: ${type};`;
  return [
    ...properties.map((it) => line(it.name, it, `${name}['${it.name}']`)),
    ...otherAttributes.map((it) => line(it.name, it, it.type?.text ?? 'string')),
    ...events.map((it) => {
      const event = `${it.type?.text ?? 'Event'} & { readonly currentTarget: ${name} }`;
      return line(listenerName(it.name), it, `(event: ${event}) => void`);
    }),
  ].join('\n');
}

/** Declares `<Class>Props` for each element, with the imports that they need. */
function propTypes(elements, listenerName) {
  const types = elements
    .map(
      (element) => `export interface ${element.name}Props {\n${members(element, listenerName)}\n}`,
    )
    .join('\n\n');
  const names = (text) => new Set(text.replace(/\/\*.*?\*\//gs, '').match(/\b[A-Z]\w+/g));
  const exported = names(readFileSync('dist/classes.d.ts', 'utf8'));
  const used = [...names(`${types} ${elements.map(({ name }) => name)}`)];
  const imports = used.filter((name) => exported.has(name)).join(', ');
  return `import type { ${imports} } from './classes.js';\n\n${types}`;
}

/** React 19 sets properties, and listens to `on` + the event's exact name. */
export function reactTypes(elements) {
  return `import type { DetailedHTMLProps, HTMLAttributes } from 'react';
${propTypes(elements, (name) => `on${name}`)}

type Tag<E, Props> = Omit<DetailedHTMLProps<HTMLAttributes<E>, E>, keyof Props> & Props;

export {};

declare module 'react' {
  namespace JSX {
    interface IntrinsicElements {
${elements.map(({ tagName, name }) => `      '${tagName}': Tag<${name}, ${name}Props>;`).join('\n')}
    }
  }
}
`;
}

export function vueTypes(elements) {
  const listenerName = (name) => `on-${name}`.replace(/-(.)/g, (_, first) => first.toUpperCase());
  return `import type { HTMLAttributes, PublicProps } from 'vue';
${propTypes(elements, listenerName)}

type Tag<E, Props> = new () => E & {
  $props: Omit<HTMLAttributes, keyof Props> & Props & PublicProps;
};

export {};

declare module 'vue' {
  interface GlobalComponents {
${elements.map(({ tagName, name }) => `    '${tagName}': Tag<${name}, ${name}Props>;`).join('\n')}
  }
}
`;
}

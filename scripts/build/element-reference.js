const code = (text) => (text ? `\`${text}\`` : '');
const cell = (text = '') => text.replace(/\s+/g, ' ').replaceAll('|', '\\|');

function table(header, rows = []) {
  if (rows.length === 0) return [];
  const lines = [header, header.map(() => '---'), ...rows];
  return lines.map((row) => `| ${row.map(cell).join(' | ')} |`).join('\n');
}

function section(element) {
  const { members = [], attributes = [] } = element;
  const properties = members.filter(({ kind }) => kind === 'field');
  const attributeOf = ({ name }) => attributes.find((it) => (it.fieldName ?? it.name) === name);
  const bound = properties.map(attributeOf);
  const described = (items) => items?.map((it) => [code(it.name) || '(default)', it.description]);
  return [
    `## \`<${element.tagName}>\``,
    `Class \`${element.name}\`. ${element.description}`,
    table(
      ['Property', 'Attribute', 'Type', 'Description'],
      [
        ...properties.map((it) => [
          code(it.name) + (it.readonly ? ' (read-only)' : ''),
          code(attributeOf(it)?.name),
          code(it.type?.text),
          it.description,
        ]),
        ...attributes
          .filter((it) => it.description && !bound.includes(it))
          .map((it) => ['', code(it.name), code(it.type?.text), it.description]),
      ],
    ),
    table(
      ['Method', 'Returns', 'Description'],
      members
        .filter(({ kind }) => kind === 'method')
        .map(({ name, parameters = [], return: result, description }) => [
          code(`${name}(${parameters.map((it) => it.name).join(', ')})`),
          code(result?.type?.text),
          description,
        ]),
    ),
    table(
      ['Event', 'Type', 'Description'],
      element.events?.map((it) => [code(it.name), code(it.type?.text), it.description]),
    ),
    table(['Slot', 'Description'], described(element.slots)),
    table(['Part', 'Description'], described(element.cssParts)),
    table(
      ['Custom property', 'Default', 'Description'],
      element.cssProperties?.map((it) => [code(it.name), code(it.default), it.description]),
    ),
  ].flat();
}

/** The Markdown page that lists each element's API. */
export function elementReference(elements) {
  const intro = [
    '# Element reference',
    '`npm run build` writes this page from `custom-elements.json`, which comes from the JSDoc of each class.',
  ];
  return `${[...intro, ...elements.flatMap(section)].join('\n\n')}\n`;
}

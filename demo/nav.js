const PAGES = [
  ['', 'Editor'],
  ['tiles/', 'Tiles'],
  ['together/', 'Together'],
  ['dacha/', 'Play on dacha'],
  ['large/', '100,000 actors'],
  ['any-page/', 'Any page'],
  ['cms/', 'CMS form'],
  ['docs-site/', 'Docs site'],
  ['floor-planner/', 'Floor planner'],
  ['frameworks/', 'React and Vue'],
];

const here = location.pathname.replace(/index\.html$/, '');
const name = Object.assign(document.createElement('strong'), { textContent: 'scene-elements' });
const nav = Object.assign(document.createElement('nav'), { ariaLabel: 'Demos' });
document.querySelector('header').prepend(name, nav);
for (const [path, title] of PAGES) {
  const url = new URL(`./${path}`, import.meta.url);
  const link = Object.assign(document.createElement('a'), { href: url, textContent: title });
  if (url.pathname === here) link.ariaCurrent = 'page';
  nav.append(link);
}
nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });

import { HocuspocusProvider } from '@hocuspocus/provider';
import { connect } from 'scene-elements/collab';
import { IndexeddbPersistence } from 'y-indexeddb';
import { Doc } from 'yjs';
import { registerGame } from '../game/register.js';
import { shareFiles } from './files.js';

const NAMES = [
  'Altair',
  'Bellatrix',
  'Capella',
  'Deneb',
  'Electra',
  'Izar',
  'Lyra',
  'Mira',
  'Nova',
  'Orion',
  'Polaris',
  'Rigel',
  'Sirius',
  'Vega',
];

function join(level) {
  const element = document.querySelector('scene-editor');
  const offline = document.getElementById('offline');
  const role = location.search === '?viewer' ? 'viewer' : 'editor';
  const doc = new Doc();
  registerGame(element.editor);
  if (role === 'editor') new IndexeddbPersistence(level, doc);
  element.readonly = role !== 'editor';

  // A tab keeps its name, and stays offline, through a reload.
  sessionStorage.name ??= NAMES[doc.clientID % NAMES.length];
  offline.checked = sessionStorage.offline === 'true';
  document.title = `Together, as ${sessionStorage.name}`;

  const url = `ws://${location.host}`;
  const autoConnect = !offline.checked;
  const provider = new HocuspocusProvider({
    url,
    name: level,
    token: role,
    document: doc,
    autoConnect,
  });
  offline.onchange = () => {
    sessionStorage.offline = offline.checked;
    if (offline.checked) provider.disconnect();
    else provider.connect();
  };
  const stopSharingFiles = shareFiles(element.editor, doc);
  connect(element.editor, {
    doc,
    provider,
    awareness: provider.awareness,
    user: { name: sessionStorage.name },
    onLeave() {
      stopSharingFiles();
      offline.disabled = true;
    },
  });
}

const response = await fetch('level');
if (response.ok) join(await response.text());
else document.querySelector('main').replaceWith(document.getElementById('no-server').content);

// The page that `scene-elements edit` serves.
import '../index.js';
import { GameBar } from './game-bar.js';
import { GamePage } from './game-page.js';
import { API, type GameState } from './protocol.js';
import { StartScreen } from './start-screen.js';

customElements.define('game-bar', GameBar);
customElements.define('start-screen', StartScreen);

const page = new GamePage();
const server = new EventSource(`${API}state`);
server.addEventListener('message', ({ data }) => page.follow(JSON.parse(data) as GameState));
server.addEventListener('error', () => page.goOffline());

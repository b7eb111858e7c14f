// As it loads, Konva takes the `Konva` global, or logs an error if that is taken. The name is the
// host's, so the bundled copy loads while it is set aside. The order of these imports matters.
import { restoreHostKonva } from './host-konva.js';
import 'konva/lib/Global.js';

restoreHostKonva();

import { measure } from './measure.js';
import * as flat from './node_modules/kuula/dist/2d.js';
import * as solid from './node_modules/kuula/dist/3d.js';
import * as scene from './node_modules/kuula/dist/scene.js';

postMessage(measure(flat, solid, scene));

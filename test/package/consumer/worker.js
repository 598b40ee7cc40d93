import { result } from './result.js';

postMessage(result);

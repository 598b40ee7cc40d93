import { result } from './result.js';

console.log(JSON.stringify(result));

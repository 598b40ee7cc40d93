import * as flat from 'kuula/2d';
import * as solid from 'kuula/3d';
import * as scene from 'kuula/scene';
import { measure } from './measure.js';

export const result = measure(flat, solid, scene);

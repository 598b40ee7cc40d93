const { measure } = require('./measure.js');

console.log(JSON.stringify(measure(require('kuula/2d'), require('kuula/3d'), require('kuula/scene'))));

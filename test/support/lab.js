import * as elements from '../../dist/elements/index.js';
import * as formats from '../../dist/formats/index.js';
import * as library from '../../dist/index.js';

window.fogline = { ...library, ...formats, ...elements };

import type { Reader } from '../reader.js';
import { mudletReader } from './mudlet.js';
import { jsonReader, yamlReader } from './own.js';
import { trizbortReader } from './trizbort.js';
import { trizbortIoReader } from './trizbort-io.js';

export const roomReaders: readonly Reader[] = [jsonReader, trizbortIoReader, mudletReader, trizbortReader, yamlReader];

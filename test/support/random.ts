export { seededRandom } from '../../bench/random.js';

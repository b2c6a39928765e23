import { find, startPage } from '../shell/index.js';

await startPage({
  kind: 'grid',
  hint: 'Drop a map on the page.',
  show(map) {
    find('#name').textContent = map?.name ?? 'None';
  },
});

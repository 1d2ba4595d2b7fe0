import '../entries/element.js';
import './styles/index.css';
import { startApp } from './start.js';
import { Address } from './state/address.js';
import { warnOfStorageFaults } from './storage/storage-warnings.js';
import { keepThumbnails } from './storage/thumbnails.js';
import { mountApp } from './ui/mount.js';

startApp().then(async (app) => {
  const { playground, documents } = app;
  await new Address(playground, documents).follow();
  warnOfStorageFaults(playground, documents);
  keepThumbnails(playground);
  mountApp(app);
});

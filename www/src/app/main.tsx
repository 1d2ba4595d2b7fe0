import '../entries/element.js';
import './styles/index.css';
import { startApp } from './start.js';
import { Address } from './state/address.js';
import { takePictures } from './storage/pictures.js';
import { reportTrouble } from './storage/trouble.js';
import { mountApp } from './ui/mount.js';

startApp().then(async (app) => {
  const { playground, documents } = app;
  await new Address(playground, documents).follow();
  reportTrouble(playground, documents);
  takePictures(playground);
  mountApp(app);
});

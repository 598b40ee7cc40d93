import { gallery } from '../../scenes/gallery/index.ts';
import { box, element } from '../page/dom.ts';

export function galleryScreen(): HTMLElement {
  document.title = 'Gallery · Kuula';
  const cards = Object.entries(gallery).map(([name, { title, description }]) =>
    element(
      'a',
      { className: 'card', href: `#gallery/${name}` },
      element('img', { src: new URL(`../thumbnails/${name}.jpg`, import.meta.url).href, alt: '' }),
      element('h2', {}, title),
      element('p', {}, description),
    ),
  );
  const introduction = 'Every scene is simulated live. Drag its bodies, change its settings, and share its address.';
  return box('page', element('h1', {}, 'Gallery'), element('p', {}, introduction), box('cards', ...cards));
}

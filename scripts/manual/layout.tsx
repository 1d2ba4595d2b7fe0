// The page round an article: the bar, the navigation, and the way on.

import { render } from 'preact-render-to-string';
import type { Article } from './article.js';
import { addressFrom, type Chapter } from './pages.js';

/** Follows the choice that was made in the playground. It is inline so that it runs before the first paint. */
const APPLY_THEME = "try { document.documentElement.dataset.theme = localStorage.getItem('hitlab-theme'); } catch {}";

interface Place {
  /** The page's path in the manual. */
  path: string;
  chapters: Chapter[];
}

function Chapters({ path, chapters }: Place) {
  return (
    <nav class="chapters" aria-label="Manual">
      {chapters.map(({ title, pages }) => (
        <div key={title}>
          <p>{title}</p>
          <ul>
            {pages.map((page) => (
              <li key={page.path}>
                <a href={addressFrom(path, page.path)} aria-current={page.path === path ? 'page' : undefined}>
                  {page.title}
                </a>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

function Sections({ sections }: Article) {
  if (sections.length < 2) return null;
  return (
    <nav class="sections" aria-label="On this page">
      <p>On this page</p>
      <ul>
        {sections.map(({ id, title }) => (
          <li key={id}>
            <a href={`#${id}`}>{title}</a>
          </li>
        ))}
      </ul>
    </nav>
  );
}

function Neighbours({ path, chapters }: Place) {
  const pages = chapters.flatMap((chapter) => chapter.pages);
  const index = pages.findIndex((page) => page.path === path);
  const link = (page: (typeof pages)[number] | undefined, rel: string, word: string) =>
    page && (
      <a href={addressFrom(path, page.path)} rel={rel}>
        <small>{word}</small> {page.title}
      </a>
    );
  return (
    <nav class="neighbours" aria-label="Previous and next pages">
      {link(pages[index - 1], 'prev', 'Previous')}
      {link(pages[index + 1], 'next', 'Next')}
    </nav>
  );
}

export function layOut(article: Article, { path, chapters }: Place): string {
  const to = (target: string) => addressFrom(path, target);
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{path === 'index.html' ? article.title : `${article.title} · hitlab`}</title>
        <link rel="icon" href={to('icon.svg')} type="image/svg+xml" />
        <link rel="stylesheet" href={to('manual.css')} />
        <script dangerouslySetInnerHTML={{ __html: APPLY_THEME }} />
      </head>
      <body class={path === 'gallery.html' ? 'wide' : undefined}>
        <header>
          <a class="skip" href="#article">
            Skip to the text
          </a>
          <a class="home" href={to('index.html')}>
            <img src={to('icon.svg')} alt="" width="24" height="24" />
            hitlab <span>manual</span>
          </a>
          <a class="contents" href={to('index.html')}>
            Contents
          </a>
          <a class="playground" href={to('../index.html')}>
            Playground
          </a>
        </header>
        <Chapters path={path} chapters={chapters} />
        <main id="article">
          <article dangerouslySetInnerHTML={{ __html: article.html }} />
          <Neighbours path={path} chapters={chapters} />
        </main>
        <Sections {...article} />
      </body>
    </html>
  );
  return `<!doctype html>${render(page)}`;
}

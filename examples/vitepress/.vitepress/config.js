export default {
  title: 'Figures in VitePress',
  head: [
    ['script', { src: '/hitlab/dist/hitlab.js', defer: '' }],
    // Only dist/ is published, so there is no playground to look for.
    ['meta', { name: 'hitlab-playground', content: '' }],
  ],
  srcExclude: ['public/**'],
  vue: { template: { compilerOptions: { isCustomElement: (tag) => tag.startsWith('hit-') } } },
  markdown: { languages: [{ name: 'hitlab', scopeName: 'source.hitlab', patterns: [] }] },
};

// The JavaScript that core/platform/web calls.
addToLibrary({
  // The page makes the memory, and says how large it may grow. Under Node there is no page.
  memoryLimit__proxy: 'sync',
  memoryLimit__deps: ['$getHeapMax'],
  memoryLimit: () => Module.memoryLimit ?? getHeapMax(),
});

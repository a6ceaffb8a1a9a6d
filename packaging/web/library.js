// The JavaScript that web_page.cpp calls. Module.page is made by site/page.js.
addToLibrary({
  pageChoose: (folder, endings) => Module.page.choose(folder, UTF8ToString(endings)),
  pagePaste: () => Module.page.paste(),
  pageSetTitle: (title) => Module.page.setTitle(UTF8ToString(title)),
  pageSetFragment: (fragment) => Module.page.setFragment(UTF8ToString(fragment)),
  pageSetLesson: (name, step) => Module.page.setLesson(UTF8ToString(name), step),
  pageSetSlide: (fragment) => Module.page.setSlide(UTF8ToString(fragment)),
  pageKeepOnly: (paths) => Module.page.keepOnly(JSON.parse(UTF8ToString(paths))),
  pageSetFullScreen: (on) => Module.page.setFullScreen(on),

  // A new worker starts only while the page is idle. If none were spare, a dialog that started a
  // thread and at once waited for it would freeze the page.
  pageKeepSpareWorkers__deps: ['$PThread'],
  pageKeepSpareWorkers: () => {
    setInterval(() => {
      if (PThread.unusedWorkers.length >= 3) return;
      PThread.allocateUnusedWorker();
      PThread.loadWasmModuleToWorker(PThread.unusedWorkers.at(-1));
    }, 200);
  },
});

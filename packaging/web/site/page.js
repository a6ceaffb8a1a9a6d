// Starts the program, and connects it to the page. Its side of each call is in web_page.h.
import { Refusal, makeMemory, requireFeatures, requireThreads } from './browser.js';
import { SITE, fetchLesson, fetchProgram, keepForOffline } from './download.js';
import { Files } from './files.js';
import { Storage } from './storage.js';

const notice = document.getElementById('notice');
const progress = document.querySelector('progress');
const chooser = document.getElementById('chooser');

/** A fragment is cut at twice the length that the program accepts, so that it fits on the stack. */
const fragment = () => location.hash.slice(1, 1_000_001);

/** The history's state outlasts a reload, but not a link that is followed anew. */
let remembered = history.state ?? {};
const remember = (facts, address) => history.replaceState(remembered = { ...remembered, ...facts }, '', address);

function showFailure(error) {
  document.getElementById('message').textContent = error instanceof Refusal ? error.message
    : `Bochner has stopped (${error?.message ?? error}). Reload the page to go back to your work.`;
  progress.hidden = true;
  notice.hidden = false;
}

async function instantiate({ compiled, scriptAddress }) {
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(document.createElement('script'), { src: scriptAddress, onload, onerror }));
  });
  return createBochner({
    ...makeMemory(),
    qtContainerElements: [document.getElementById('screen')],
    mainScriptUrlOrBlob: scriptAddress,
    instantiateWasm(imports, then) {
      WebAssembly.instantiate(compiled, imports).then((instance) => then(instance, compiled), showFailure);
    },
    onAbort: showFailure,
  });
}

function connect(program, files, storage) {
  const call = (name, ...texts) => program.ccall(name, null, texts.map(() => 'string'), texts);
  const report = (error) => call('onProblem', error.message);
  const drop = (file) => files.open(file).then((path) => call('onDropped', path), report);
  const dropText = (text) => drop(new File([text], 'Pasted table'));

  program.page = {
    choose(folder, endings) {
      if (navigator.userActivation?.isActive === false) return false;
      Object.assign(chooser, { value: '', webkitdirectory: folder, accept: endings }).click();
      return true;
    },
    paste: () => navigator.clipboard.readText().then(dropText, () => report(
      new Refusal('The browser does not let this menu read the clipboard. Press Ctrl+V or ⌘V.'))),
    setTitle: (title) => { document.title = title; },
    setFragment: (text) => remember({}, text ? `#${text}` : location.pathname + location.search),
    setLesson: (lesson, step) => remember({ lesson, step }),
    setSlide: (slide) => sessionStorage.setItem(`slide of ${storage.id}`, slide),
    keepOnly: (paths) => files.keepOnly(paths),
    setFullScreen(on) {
      if (on !== Boolean(document.fullscreenElement))
        (on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
    },
  };

  chooser.onchange = () => {
    const chosen = [...chooser.files];
    if (chosen.length > 0)
      (chooser.webkitdirectory ? files.openFolder(chosen) : files.open(chosen[0])).then((path) => call('onChosen', path), report);
  };

  // Qt deletes a dropped file before a background job can read it, so these go round Qt.
  const take = (event, data) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    const [dropped, text] = [data.files, data.getData('text/plain')];
    if (dropped.length > 1) report(new Refusal('Open one file at a time. File ▸ Open test file adds a second.'));
    // A spreadsheet copies its cells both as text and as a picture of them.
    else if (dropped.length === 1 && !text.trim().includes('\n')) drop(dropped[0]);
    else dropText(text);
  };
  addEventListener('dragover', (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  addEventListener('drop', (event) => take(event, event.dataTransfer), true);
  addEventListener('paste', (event) => {
    const severalLines = event.clipboardData.getData('text/plain').trim().includes('\n');
    if (program._pastesAsTable(severalLines)) take(event, event.clipboardData);
  }, true);

  addEventListener('hashchange', () => {
    remember({});
    if (fragment()) call('onLink', fragment());
  });
  document.addEventListener('fullscreenchange', () => document.fullscreenElement || call('onFullScreenEnded'));
  document.addEventListener('visibilitychange', () => document.hidden && call('onHidden'));
  addEventListener('beforeunload', () => call('onHidden'));
  addEventListener('error', ({ error }) => error instanceof WebAssembly.RuntimeError && showFailure(error));
  storage.onFailure = () => setTimeout(report, 0, new Refusal(
    'This browser has no room to keep your work, so save it or hand it in before you reload or close the page.'));
}

async function start() {
  requireFeatures();
  await requireThreads();
  document.getElementById('message').textContent = 'Loading…';
  const lessonId = new URLSearchParams(location.search).get('lesson')?.slice(0, 200);
  const storage = new Storage();
  const [fetched, lessonFile, kept] = await Promise.all([
    fetchProgram((bytes) => { progress.value += bytes; }),
    lessonId && fetchLesson(lessonId),
    // Whoever follows a link wants to see that, and is not asked about older work.
    storage.open(remembered.tab, !lessonId && !fragment())]);
  const program = await instantiate(fetched);
  const files = new Files(program.FS, storage, kept);
  connect(program, files, storage);

  const lessonPath = lessonFile ? `/Lessons/${lessonFile.name}` : lessonId;
  if (lessonFile) await files.add(lessonPath, lessonFile);
  const { tab, lesson = lessonPath, step } = remembered;
  remember({ tab: storage.id });
  program.callMain([
    `--site=${SITE}`, `--fragment=${fragment()}`, `--lesson=${lesson ?? ''}`,
    `--slide=${(tab === storage.id && sessionStorage.getItem(`slide of ${tab}`)) || ''}`,
    ...(step === undefined ? [] : [`--step=${step}`]), ...(tab === storage.id ? ['--reloaded'] : [])]);
  notice.hidden = true;
  globalThis.bochner = program;
  // A browser that cannot cache the program still runs it.
  setTimeout(() => keepForOffline(fetched.packed).catch(() => {}), 1000);
}

// While a page lay in the browser's cache of pages, another tab may have taken over its work.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());

start().catch(showFailure);

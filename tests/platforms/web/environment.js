// Files are kept in memory, as in a browser, but for the repository, whose folder "tests" CTest runs in.
Module.preRun = [() => {
  Object.assign(ENV, process.env, { TMPDIR: '/tmp' });
  FS.mkdir('/repository');
  FS.mount(NODEFS, { root: `${process.cwd()}/..` }, '/repository');
  FS.chdir('/repository/tests');
}];

// Gives the program the variables that CTest sets, which Emscripten would otherwise hide.
Module.preRun = [() => Object.assign(ENV, process.env)];

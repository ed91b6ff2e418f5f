#pragma once

#include <mutex>

#include <QtGlobal>

#include <SDL.h>

// SDL is loaded only when it is needed, as the fifty libraries that come with it would delay every game's
// first frame.

namespace loopgraph {

/// Hold it while starting or stopping a part of SDL, which two threads may not do at once.
std::mutex& sdlMutex();

/// Loads SDL, which can take long, and starts those of its subsystems. False if either fails.
bool startSdl(Uint32 subsystems);

/// Null without SDL.
QFunctionPointer sdlFunction(const char* name);

/// SDL keeps a little for each thread that calls it, and frees that only for its own threads.
void freeSdlThreadData();

#define SDL_CALL(function) reinterpret_cast<decltype(&(function))>(loopgraph::sdlFunction(#function))

}  // namespace loopgraph

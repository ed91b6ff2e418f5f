// A whole host: it hands SDL's events and clock to the engine, and draws the frame that comes back.

#include <algorithm>
#include <cstdio>
#include <random>
#include <stdexcept>

#include <SDL.h>
#include <loopgraph/engine.hpp>

#include "painter.hpp"
#include "shower.hpp"

namespace {

using loopgraph::Engine;
using namespace std::chrono;

Engine::Time now() {
    return duration_cast<Engine::Time>(steady_clock::now().time_since_epoch());
}

/// SDL's names for the keys that games use are loopgraph's too, but for "Left " and "Right " before a
/// modifier.
std::string_view keyName(const SDL_Event& event) {
    const std::string_view name = SDL_GetKeyName(event.key.keysym.sym);
    return name.substr(name.rfind(' ') + 1);
}

void deliver(const SDL_Event& event, Engine& engine) {
    const char* button = event.button.button == SDL_BUTTON_LEFT ? "MouseLeft" : "MouseRight";
    switch (event.type) {
        case SDL_KEYDOWN: engine.press(keyName(event)); break;
        case SDL_KEYUP: engine.release(keyName(event)); break;
        case SDL_TEXTINPUT: engine.type(event.text.text); break;
        case SDL_MOUSEBUTTONDOWN: engine.press(button); break;
        case SDL_MOUSEBUTTONUP: engine.release(button); break;
        case SDL_MOUSEMOTION: engine.moveMouse({1.0 * event.motion.x, 1.0 * event.motion.y}); break;
        case SDL_MOUSEWHEEL: engine.scroll(-event.wheel.y); break;
        case SDL_QUIT: engine.quit(); break;
        default: break;
    }
}

void play(Engine& engine) {
    Painter painter(engine);
    while (true) {
        const std::optional<Engine::Time> due = engine.advance(now());
        painter.paint(engine.frame(painter));
        if (!engine.isRunning()) break;
        // Asleep until the next step or the next event: a game that waits for input costs nothing.
        const auto wait = due ? std::clamp<milliseconds>(ceil<milliseconds>(*due - now()), 0s, 1h) : -1ms;
        SDL_Event event;
        for (int got = SDL_WaitEventTimeout(&event, int(wait.count())); got != 0; got = SDL_PollEvent(&event))
            deliver(event, engine);
    }
}

}  // namespace

int main(int argc, char** argv) {
    const auto print = [](std::string_view line) {
        std::printf("%.*s\n", static_cast<int>(line.size()), line.data());
        std::fflush(stdout);
    };
    try {
        Engine engine(argc > 1 ? argv[1] : GAME_FOLDER, {.bodies = {{"shower", loopgraph::makeBody<Shower>}},
                                                         .seed = std::random_device()(),
                                                         .onTrace = print});
        play(engine);
        if (const auto error = engine.error()) throw std::runtime_error(*error);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

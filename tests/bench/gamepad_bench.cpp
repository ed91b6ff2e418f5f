// What a game that waits for input spends on gamepads.

#include <ctime>

#include <QCoreApplication>
#include <QThread>

#include "core/model/text.hpp"
#include "player/gamepad_reader.hpp"
#include "tests/bench/report.hpp"
#include "tests/player/virtual_pad.hpp"

using namespace loopgraph;

namespace {

constexpr int seconds = 4;

/// In percent of one processor, for all threads.
template <class Wait>
double loadOf(const Wait& wait) {
    const std::clock_t before = std::clock();
    wait();
    return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC / seconds * 100;
}

void measure(const std::string& name, double target) {
    GamepadReader reader([](const PadState&) {});
    reader.setListening(true);
    // A pad is read more often for a while after it has moved.
    QThread::sleep(7);
    const double load = loadOf([] { QThread::sleep(seconds); });
    reader.setListening(false);
    const double peer = loadOf([] {
        SDL_CALL(SDL_FlushEvents)(SDL_FIRSTEVENT, SDL_LASTEVENT);
        SDL_CALL(SDL_WaitEventTimeout)(nullptr, seconds * 1000);
    });
    bench::report({concat("Processor use of ", name), bench::figure(load, "%"),
                   concat("`SDL_WaitEvent`: ", bench::figure(peer, "%")),
                   concat(bench::milliseconds(load / 100 * seconds), " in ", seconds, " s"),
                   concat("under ", numberText(target), " %"), load < target});
}

}  // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    measure("watching for a gamepad", 0.01);
    const test::VirtualPad pad;
    measure("reading a gamepad at rest", 0.25);
}

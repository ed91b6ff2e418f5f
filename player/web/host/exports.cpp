// What the page's script calls: `Exports` in ../page/core.js. A text argument comes in the inbox.

#include <limits>
#include <utility>

#include "core/model/text.hpp"
#include "player/web/host/page.hpp"
#include "player/web/host/page_game.hpp"
#include "player/web/host/page_platform.hpp"

namespace loopgraph::page {
namespace {

std::string inboxBytes;
std::optional<LoadedGame> loadedGame;
std::optional<PageGame> shownGame;

/// Valid until the next one.
const Bytes* answer(std::string text) {
    static std::string kept;
    static Bytes bytes(kept);
    kept = std::move(text);
    return &(bytes = kept);
}

/// Gives why the work has failed, or an empty text.
template <class Work>
const Bytes* attempt(const Work& work) try {
    work();
    return answer("");
} catch (const std::exception& error) {
    return answer(error.what());
}

void logWarning(std::string_view line) {
    log(line, true);
}

}  // namespace

std::string takeInbox() {
    return std::exchange(inboxBytes, {});
}

char* FOR_PAGE(inbox)(std::size_t size) {
    inboxBytes.resize(size);
    return inboxBytes.data();
}

/// The inbox has the name of the game's file.
const Bytes* FOR_PAGE(load)() {
    return attempt(
        [name = takeInbox()] { loadedGame = loadForPlaying(concat(gameFolder, name), logWarning); });
}

/// The inbox has a play file, or nothing. The game before is ended as by closing its window.
const Bytes* FOR_PAGE(start)(std::uint32_t seed, bool traces, bool hasPlay) {
    return attempt([&, play = takeInbox()] {
        const Program& program = *loadedGame->program;
        SessionOptions options{.save = saveLocationOf(program.game, loadedGame->path),
                               .recordTo = "recording",
                               .onWarning = logWarning};
        if (hasPlay) options.play = readPlay(Source("play", play), program);
        if (!hasPlay) options.seed = seed;
        if (traces) options.onTrace = [](std::string_view line) { log(line, false); };
        if (shownGame) shownGame->session().quit();
        shownGame.emplace(*loadedGame, std::move(options));
    });
}

bool FOR_PAGE(isResizable)() {
    return fitsAnyScreen(loadedGame->program->game);
}

void FOR_PAGE(resize)(double width, double height) {
    shownGame->ui().resize({width, height});
}

double FOR_PAGE(advance)(double time) {
    return shownGame->advance(time).value_or(std::numeric_limits<double>::infinity());
}

bool FOR_PAGE(takeChange)() {
    return shownGame->takeChange();
}

const Bytes* FOR_PAGE(status)() {
    return answer(shownGame->status());
}

void FOR_PAGE(draw)(bool isFadingOut) {
    const Frame& frame = shownGame->ui().frame();
    drawOnPage(isFadingOut ? frame.fadingOut : frame.drawing);
}

void FOR_PAGE(setKey)(bool isDown) {
    const std::optional<Key> key = keyNamed(takeInbox());
    if (key) isDown ? shownGame->ui().press(*key) : shownGame->ui().release(*key);
}

/// Whether a trigger or an action of the game names the key.
bool FOR_PAGE(namesKey)() {
    const std::optional<Key> key = keyNamed(takeInbox());
    return key && shownGame->session().controls().settings().bindings().isNamed(*key);
}

void FOR_PAGE(setPadButton)(bool isDown) {
    if (const std::optional<Key> key = keyNamed(takeInbox())) shownGame->gamepad().setButton(*key, isDown);
}

void FOR_PAGE(setPadAxes)(double leftX, double leftY, double rightX, double rightY, double left,
                          double right) {
    shownGame->setPadAxes({leftX, leftY, rightX, rightY, left, right});
}

void FOR_PAGE(type)() {
    shownGame->ui().type(takeInbox());
}

void FOR_PAGE(setPreedit)() {
    shownGame->ui().setPreedit(takeInbox());
}

void FOR_PAGE(moveMouse)(double x, double y) {
    shownGame->ui().moveMouse(Point{x, y});
}

void FOR_PAGE(leaveMouse)() {
    shownGame->ui().moveMouse(std::nullopt);
}

void FOR_PAGE(scroll)(double notches) {
    shownGame->ui().scroll(notches);
}

void FOR_PAGE(setFocus)(bool hasFocus) {
    shownGame->ui().setFocus(hasFocus);
}

void FOR_PAGE(setFullScreen)(bool isFullScreen) {
    shownGame->session().setFullScreen(isFullScreen);
}

void FOR_PAGE(flush)() {
    shownGame->session().flush();
}

void FOR_PAGE(quit)() {
    shownGame->session().quit();
}

const Bytes* FOR_PAGE(recording)() {
    return answer(createdFile());
}

std::uint64_t FOR_PAGE(hash)() {
    return shownGame->session().run().hash();
}

double FOR_PAGE(steps)() {
    return static_cast<double>(shownGame->session().run().stepNumber());
}

}  // namespace loopgraph::page

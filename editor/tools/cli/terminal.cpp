#include "editor/tools/cli/terminal.hpp"

#include <algorithm>
#include <utility>

#include "core/console/console.hpp"
#include "core/model/text.hpp"
#include "core/ui/controls.hpp"

namespace loopgraph::cli {
namespace {

constexpr std::string_view help = R"(Type one of these, then Enter:
  a command           go north
  a number or a name  to pick that entry or raise that signal
  a key's name        to tap it: Escape, Space, P. An empty line is Enter
  /look               to see where you are
  /quit               to close the game, as Ctrl+D does
  / and any line of a play file: /tap 1, /signal died, /set lives = 9, /step-until title)";

Microseconds realTime() {
    return std::chrono::floor<Microseconds>(std::chrono::steady_clock::now().time_since_epoch());
}

std::string variablesOf(const Card& card) {
    std::vector<std::string> values;
    for (const ShownVariable& variable : card.variables) {
        values.push_back(concat(variable.name, ": ", toText(variable.value)));
    }
    return values.empty() ? "" : concat("(", join(values, ", "), ")");
}

std::string optionsOf(const Card& card) {
    std::vector<std::string> lines;
    for (const std::vector<Button>* buttons : {&card.menu, &card.buttons}) {
        for (const Button& button : *buttons) lines.push_back("  " + describe(button, lines.size() + 1));
    }
    for (const Hint& hint : card.hints) {
        if (hint.isEnabled) lines.push_back("  " + describe(hint));
    }
    return join(lines, "\n");
}

/// The key that a line stands for, unless the loop has a use for it as a command.
std::optional<Key> keyMeantBy(const Run& run, const Input& line) {
    if (line.kind != InputKind::Command || run.listensFor(line)) return std::nullopt;
    const std::optional<Key> key = keyNamed(line.text.empty() ? "Enter" : line.text);
    const bool bodyTakesKeys = run.hasBody(run.topLevel()) && run.top().mode != TimingMode::Command;
    return key && (bodyTakesKeys || run.listensFor(Input::press(*key))) ? key : std::nullopt;
}

}  // namespace

bool Terminal::play(Session& session) {
    const Run& run = session.run();
    if (LineReader::isInteractive()) write("Type /help to see how to play.");
    for (auto timeout = catchUp(session); run.isRunning(); timeout = catchUp(session)) {
        show(run);
        if (input_.isAtEnd()) break;
        if (const std::optional<std::string> line = input_.next(timeout)) handleLine(session, trimmed(*line));
    }
    if (isAtPrompt_) print("");
    session.quit();
    return !hasFailed_;
}

void Terminal::happened(const TraceEvent& event) {
    using enum TraceKind;
    if (event.kind == Say) write(event.text);
    if (event.kind == Fire) awaitsEffect_ = false;
    if (event.kind == Init || event.kind == Resume) shown_.reset();
}

void Terminal::speaking(const Run& run, TransitionId rule) {
    for (const SpokenLine& line : spokenLines(run, run.program().transition(rule).lines))
        write(describe(line));
}

std::optional<Microseconds> Terminal::catchUp(Session& session) {
    const Run& run = session.run();
    // Loops may hand over to each other for ever, and even then the input must be heard.
    constexpr int mostRounds = 1000;
    for (int round = 0;; ++round) {
        const Microseconds now = realTime() + skipped_;
        const Pace pace = session.advance(now);
        if (!pace.wakeAt) return std::nullopt;
        if (run.wantsStep() && round < mostRounds) {
            skipped_ += *pace.wakeAt - now;
            continue;
        }
        const bool needsTime = run.wantsStep() || run.timeToNextTimer() || run.hasBody(run.topLevel());
        if (!needsTime) return std::nullopt;
        // Modes that would step as fast as they can have no frames here to hold them back.
        return *pace.wakeAt > now ? *pace.wakeAt - now : periodOf(run.top().rate);
    }
}

void Terminal::show(const Run& run) {
    if (std::exchange(awaitsEffect_, false)) write("Nothing happens.");
    if (run.isTopUpdated()) {
        Card card = topCard(run);
        if (!shown_) write(concat("\n== ", card.label, " =="));
        const Card before = shown_.value_or(Card());
        if (card.status != before.status && !card.status.empty()) write(concat("[", card.status, "]"));
        std::vector<SpokenLine> lines =
            spokenLines(run, run.program().game.loops[run.state().stack.back().loop].lines);
        for (const SpokenLine& line : lines) {
            if (!shown_ || std::ranges::find(said_, line) == said_.end()) write(describe(line));
        }
        said_ = std::move(lines);
        if (card.text != before.text) write(card.text);
        if (card.variables != before.variables) write(variablesOf(card));
        if (optionsOf(card) != optionsOf(before)) write(optionsOf(card));
        shown_ = std::move(card);
    }
    if (!isAtPrompt_ && LineReader::isInteractive()) {
        printPrompt("> ");
        isAtPrompt_ = true;
    }
    flushOutput();
}

void Terminal::handleLine(Session& session, std::string_view line) {
    isAtPrompt_ = false;
    if (line.starts_with('/')) return runInstruction(session, line.substr(1));
    const Run& run = session.run();
    const Input meant = interpretLine(run, Input::command(line));
    const std::optional<Key> key = keyMeantBy(run, meant);
    for (Input& input : key ? std::vector{Input::press(*key), Input::release(*key)} : std::vector{meant}) {
        input.line = play::alreadyTranslated;
        session.queue(std::move(input));
    }
    awaitsEffect_ = !line.empty() && !run.hasBody(run.topLevel());
}

void Terminal::runInstruction(Session& session, std::string_view instruction) {
    Run& run = session.run();
    if (instruction == "help" || instruction.empty()) return write(help);
    if (instruction == "look") return shown_.reset();
    Play play;
    try {
        play = readPlay(Source("<stdin>", std::string(instruction)), run.program());
    } catch (const FileError& error) {
        return printMessage(error.what());
    }
    if (play.instructions.empty()) return printMessage("That line means nothing once a game has started.");
    const std::int64_t stepBefore = run.stepNumber();
    Playback playback(play, run);
    playback.finish();
    if (playback.failure()) printMessage(*playback.failure());
    hasFailed_ |= playback.failure().has_value();
    if (run.stepNumber() != stepBefore) session.resetClock();
}

void Terminal::write(std::string_view line) {
    if (std::exchange(isAtPrompt_, false)) print("");
    print(line);
}

}  // namespace loopgraph::cli

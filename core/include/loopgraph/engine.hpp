#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "loopgraph/frame.hpp"

namespace loopgraph {

struct Options {
    Bodies bodies{};
    /// The same seed and the same input give the same play.
    std::uint64_t seed = 0;
    /// Where `saved` variables and the store are kept. Without one, nothing outlasts the play.
    std::string saveFolder{};
    /// These get a line each, and must neither throw nor call back. Warnings go to standard error by default.
    std::function<void(std::string_view)> onTrace{};
    std::function<void(std::string_view)> onWarning{};
    /// A play file to create or replace. It is written as the game runs, so a crash loses nothing of it.
    std::string recordTo{};
    /// A play file that gives the seed and all input, in place of the host. The save is then left alone.
    std::string playFile{};
    /// False shows every loop's card, and runs neither scripts nor C++ bodies.
    bool runBodies = true;
    /// True puts the designer's hints into the frame: the variables, and where each button and key leads.
    bool hints = false;
    /// The bytes of the game file, which is then not read. Its path still says where its other files lie.
    std::optional<std::string> source{};
    /// True keeps what happens for Engine::poll(). Without `onWarning`, warnings then go there too.
    bool keepsEvents = false;
};

/// Something that has happened in a game. Its views last as long as the Engine, and a zero follows each.
struct GameEvent {
    enum class Kind : std::uint8_t { Start, End, Pause, Resume, Say, Log, Warning, Over, Halt };

    Kind kind = Kind::Start;
    std::string_view loop = "";    ///< The id of the loop on top. Empty for Warning and Over.
    std::uint32_t instance = 0;    ///< Each start of a loop has a new number, from 1.
    std::string_view params = "";  ///< The loop's, as a JSON object.
    std::string result{};          ///< What an End hands back, or a Resume gets.
    double fade = 0;               ///< That of the transition, in seconds.
    std::string text{};            ///< Of Say, Log, Warning and Halt.
};

/// A loop on the stack. Its views are like those of a GameEvent.
struct StackedLoop {
    std::string_view id;
    std::uint32_t instance = 0;
    std::string_view params;
    std::string label;
    std::string text;  ///< With each `{name}` filled in.
    bool isOverlay = false;
};

/// One play of a game, for a host with its own window and main loop. It reads no clock and no device: it is
/// told what happened and when, and answers with data. Engines share nothing, so each may have its own
/// thread.
class Engine {
public:
    /// On any clock that does not go back.
    using Time = std::chrono::microseconds;

    /// One loop, as it is seen.
    struct Layer {
        /// Its world and what its body draws. Null if it has no body: show the next three as a card instead.
        const DrawList* drawing = nullptr;
        std::string label;
        std::string text;
        std::vector<std::string> ways;  ///< Out of it, a line each: `Enter → Meadow`.
        std::vector<std::string> menu;  ///< Up, Down and Enter work it; so does choose(), but for settings.
        std::size_t selected = 0;
        bool takesCommands = false;  ///< Show the transcript, and hand what is typed to command().
        std::vector<std::string>
            menuLabels{};     ///< The same entries as they are shown, with `{name}` filled in.
        std::string image{};  ///< The path of its backdrop.
        std::string status{};
        /// The present line of dialogue. Enter shows the next, and the menu comes with the last.
        std::string speaker{};
        std::string line{};
        std::string portrait{};  ///< A path.
        bool hasMoreLines = false;
    };

    struct Picture {
        std::vector<Layer> layers;  ///< From the bottom up: all but the first are overlays.
        std::vector<std::string> captions;
        std::vector<std::string> transcript;  ///< Its last paragraphs.
    };

    using Voice = loopgraph::Voice;

    /// Starts the game in a `.loops.json` file, or in a folder that holds one. If that cannot be read or has
    /// errors, throws a std::runtime_error that names each cause and place.
    explicit Engine(const std::string& game, Options options = {});
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    /// Quits.
    ~Engine();

    // Input waits until a step takes it. Keys go by their names in a game file; false says that there is
    // none.

    bool press(std::string_view key);
    bool release(std::string_view key);
    void moveMouse(Point to);
    /// As the gamepad reports it. The engine applies the dead zone, and presses the keys that the axis stands
    /// for. When a pad is unplugged, release its keys and move its axes to 0.
    void moveAxis(PadAxis axis, double value);
    /// Text that was typed or pasted, for the prompt of frame() or for a body. Give it after the press of its
    /// key.
    void type(std::string_view text);
    /// Turns the mouse wheel down. A body gets that, and frame() scrolls.
    void scroll(double notches);
    void command(std::string_view line);
    void choose(std::string_view entry);
    /// For whichever loop is on top when its turn comes. A loop's own code uses raise().
    void signal(std::string_view name);

    // A host that does a loop's work itself has these two in place of a body's. A play file overrides both.

    /// A signal that belongs to that instance of a loop: the next step offers it before any input. It is
    /// dropped unless the loop is on top now, and still is when its turn comes. Throws std::invalid_argument
    /// for a name that is not one trimmed line of UTF-8.
    void raise(std::uint32_t instance, std::string_view name);
    /// Writes a `scripted` variable that is in reach of the top loop, and clamps it. Throws
    /// std::invalid_argument.
    void set(std::string_view name, const Value& value);

    /// The oldest event that is not yet polled. It needs Options::keepsEvents. At most 65,536 wait.
    std::optional<GameEvent> poll();

    /// The graph's whole state, for the host's own save slots. Throws std::runtime_error unless it is
    /// running.
    std::string save() const;
    /// Ends every loop, and starts those that were saved. Bytes from an older version of the game load as a
    /// checkpoint does. If they are damaged or do not fit, it throws std::runtime_error and changes nothing.
    void restore(std::string_view bytes);

    /// Takes the steps that are due, in the timing mode of the loop on top, and says by when to call again.
    /// Nothing means not before input comes. Calling sooner does no harm, and gives a picture between steps.
    std::optional<Time> advance(Time now);
    /// One step, whatever the time: for tests, and for a host that keeps its own beat.
    void step();
    /// Lets exactly that much time pass, with all the steps that fall in it, for a host that has a `dt`.
    /// Throws std::invalid_argument unless it is from 0 to an hour.
    void advanceBy(Time elapsed);
    /// Ends every loop from the top down, as closing the window does, and writes the save.
    void quit();

    /// The display's, by default 60. A `synced` loop that is faster takes several steps in one advance().
    void setRefreshRate(double framesPerSecond);

    /// False once the game is over or has halted, or its play file has ended.
    bool isRunning() const;
    /// What has halted the game, or why its play file has failed.
    std::optional<std::string> error() const;
    /// The ids of the loops, from the bottom up.
    std::vector<std::string> stack() const;
    /// Likewise, with more about each.
    std::vector<StackedLoop> loops() const;
    /// Those of the top loop, each once and disabled ones too.
    std::vector<MenuChoice> choices() const;
    std::vector<MenuChoice> namedSignals() const;
    /// A variable that is in reach of the top loop.
    std::optional<Value> get(std::string_view name) const;

    /// The switch in the game's settings. Make the window follow it, and set it when the window changes.
    bool isFullScreen() const;
    void setFullScreen(bool isOn);

    std::string title() const;
    Point screenSize() const;
    /// All that the player would show and play. It lasts until the next call of any function that is not
    /// const. From the first call on, the mouse works its buttons and keys edit its prompt. Pass the same
    /// measurer each time.
    const Frame& frame(TextMeasurer& measurer);
    /// The pixels of one of a frame's images. Throws if its file has changed or gone.
    Bitmap bitmap(std::uint16_t image) const;
    /// For a host that lays cards out itself. It and its drawings last until the game next moves.
    const Picture& picture();
    /// Of the PNG or JPEG file that an image item of a drawing shows.
    std::string imagePath(const DrawList::Item& item) const;
    std::vector<Voice> voices() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace loopgraph

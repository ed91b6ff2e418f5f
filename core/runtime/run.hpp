#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "core/machine/machine.hpp"
#include "core/runtime/body_requests.hpp"
#include "core/runtime/input_queue.hpp"
#include "core/runtime/loop_clock.hpp"
#include "core/runtime/trace_event.hpp"
#include "core/runtime/variables.hpp"
#include "core/script/limits.hpp"
#include "core/script/script_body.hpp"
#include "core/world/assets.hpp"
#include "core/world/voice_list.hpp"

namespace loopgraph {

class BodyMonitor;
class LuaBodies;
class Store;
struct LoopResources;
struct StoredState;
struct TimedCheckpoint;

struct RunOptions {
    std::uint64_t seed = 0;
    SavedValues saved;  ///< The checkpoint is among them: see core/format/checkpoint_file.hpp.
    std::shared_ptr<const Files> files;  ///< The game's folder. Without it, every file is missing.
    std::shared_ptr<Store> store;        ///< Without it, an empty one that is not kept.
    ScriptLimits limits;
    std::string startStack =
        {};  ///< From Run::stackJson(). The run begins with that, and not at the game's start.
    Bodies bodies;
    bool runBodies = true;                ///< False shows every loop's card, without a warning.
    std::vector<RunObserver*> observers;  ///< They must outlive the run.

    /// Sees each event as a step takes it, and gives what the game gets instead, if anything. A menu turns
    /// keys into choices here: when the key is pressed, it is not yet known which loop will be on top.
    std::function<std::optional<Input>(const Input&)> translate;

    bool reportsEffects = false;  ///< To RunObserver::caused(). Off by default, as it formats each as text.
    /// Is called in place of each hook of a loop that has no body. `hook` is named as in a StepEffect.
    std::function<void(std::int64_t step, std::string_view hook, Services& loop)> standIn;
    BodyMonitor* bodyMonitor = nullptr;
};

/// A run-time error, which has stopped the game with its stack as it stood.
struct Halt {
    std::string_view code;
    std::string message;  ///< It names the loop, the transition and the stack.
    TransitionId rule = none;
    ScriptLine where;  ///< For a script's error.
};

/// One play of a game. It reads no clock and no device: it is a function of its options and of the input
/// and `dt` of each step. docs/running.md has the rules.
class Run final : private MachineObserver {
public:
    /// Starts the game: this is step 0.
    explicit Run(std::shared_ptr<const Program> program, RunOptions options = {});
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    /// Calls no hook: quit() does that.
    ~Run() override;

    void queue(Input input);

    /// One step. `elapsed` counts only in the modes where `dt` is real time, and is 1/rate by default.
    /// Throws EvaluationError if a queued write fails.
    void step(std::optional<Microseconds> elapsed = std::nullopt);

    /// Ends every loop from the top down, as closing the window does.
    void quit();

    /// Quits, unless the game is over, and starts it again with what it has saved. Does nothing after a halt.
    void relaunch();

    /// Decides a later draw of `chance`.
    void queueLuck(bool outcome);

    /// Changes a variable now, as a debugger would. Throws EvaluationError.
    void assign(std::string_view assignment);

    // A host that does the top loop's work itself has these two in place of a body's.

    /// The next step offers it before any input, unless the stack changes first.
    void raise(std::string_view signal);
    /// Throws std::invalid_argument.
    void put(std::string_view variable, const Value& value);

    /// The game must be running.
    StoredState wholeState() const;
    /// Ends every loop, and starts those of that state, as `load` does. It also works once the game is over.
    /// Throws std::runtime_error, and then has changed nothing.
    void restore(const StoredState& stored);

    /// Tells the observers, unless it has done so before. The host may call it too.
    void warnOnce(const std::string& message);

    /// The player's preferences. They change voices(), and nothing else.
    void setVolumes(Volumes volumes) { voices_.setVolumes(volumes); }

    /// Neither may be called by an observer.
    void addObserver(RunObserver* observer) { options_.observers.push_back(observer); }
    void removeObserver(RunObserver* observer) { std::erase(options_.observers, observer); }

    bool isRunning() const { return !state_.stack.empty() && !halt_; }
    const std::optional<Halt>& halt() const { return halt_; }
    std::int64_t stepNumber() const { return stepNumber_; }
    const Program& program() const { return *program_; }
    const State& state() const { return state_; }
    const Variables& variables() const { return variables_; }
    const InputQueue& input() const { return input_; }
    /// Whether a transition of the top loop names that input, whatever its `if` says.
    bool listensFor(const Input& input) const;
    /// The ids of the loops, from the bottom up.
    std::vector<std::string_view> stackIds() const;
    /// The stack with its variables, in the form of a checkpoint.
    std::string stackJson() const;
    /// What a save would hold now.
    SavedValues savedValues() const;
    /// Covers the whole state, and is the same in every process.
    std::uint64_t hash() const;
    /// Of where the objects have been in all steps so far. It needs RunOptions::reportsEffects.
    std::uint64_t objectsHash() const { return objectsHash_; }

    // For pacing. All but the first need a loop on the stack.

    std::int64_t stackChanges() const { return stackChanges_; }
    std::size_t topLevel() const { return state_.stack.size() - 1; }
    const CompiledLoop& top() const { return program_->loops[state_.stack.back().loop]; }
    /// Whether the top loop has had an update since it started or resumed. Until then the last picture stays.
    bool isTopUpdated() const { return isTopUpdated_; }
    /// Whether a step would have something to do even if no time passed.
    bool wantsStep() const {
        return !isTopUpdated_ || conditionsMayHold_ || !input_.empty() || !raised_.empty();
    }
    /// Of its transitions, or of its body.
    std::optional<Microseconds> timeToNextTimer() const;

    // For drawing. A level is an index into the stack.

    bool hasBody(std::size_t level) const;
    /// The defaults, for a loop without a body.
    const BodyRequests& requests(std::size_t level) const;
    /// Each of that loop's choices once, as if the loop were on top.
    std::vector<MenuChoice> menu(std::size_t level) const { return offers(level, TriggerKind::Choice); }
    /// Likewise for its choices or its signals.
    std::vector<MenuChoice> offers(std::size_t level, TriggerKind kind) const;
    /// For a debugger. Null unless the loop runs a script.
    const ScriptBody* script(std::size_t level) const;
    /// The world, timers and sounds of a loop with a body; else null.
    const LoopResources* resources(std::size_t level) const;
    /// What the ids in a draw list or a voice stand for.
    const Assets& assets() const { return assets_; }
    Assets& assets() { return assets_; }
    /// What is to be heard, with paths in the game's folder.
    std::vector<Voice> voices() const;
    Microseconds clock(std::size_t level) const;
    /// Adds the world and what the body draws, unless it has never had an update. A paused one stands still,
    /// whatever `alpha` is.
    void draw(std::size_t level, DrawList& screen, double alpha);

private:
    class LoopInstance;
    struct BodyFailure;
    enum class BodyHook : std::uint8_t { None, Init, Finish, Pause, Resume, Event, Update, Draw };

    // Each of these says whether the step goes on.
    bool releaseMissedKeys();  // Those that were let go while the top loop was paused.
    bool takeInput();
    bool deliver(const Input& input);
    bool update(Microseconds elapsed);
    bool settle();
    bool applyOutcome(const Outcome& outcome);

    std::optional<Microseconds> timeToNextTimerOfGraph() const;
    void spendDueTimer();
    void endEveryLoop();
    /// Takes up what an earlier launch has saved. True if that has a checkpoint, even one that does not fit.
    bool restoreSave();
    /// False if there is no `startStack` that fits the game.
    bool startAtStack();
    /// Starts those loops on the empty stack. The game's `saved` variables stay as they are.
    void enterStack(TimedCheckpoint start);
    /// The variable that the loop at that height may give that value. Throws std::invalid_argument.
    VariableSlot writableSlot(std::string_view name, const Value& value, std::size_t height) const;
    /// From the top loop's body or its host.
    void addSignal(std::string_view name, LoopId loop, std::string_view raiser);
    void commitStore();
    /// Empty if there is none.
    std::string checkpointJson() const;
    void write(const Input& input);
    void sendToBody(const Input& input);
    void warnIfNoListener(const Input& input);
    Event eventFor(EventKind kind, std::string_view text) const;
    /// For input that canTrigger(), while the game runs.
    Event eventFor(const Input& input) const;
    bool topListensFor(const Event& event) const;
    /// For the frame that has just come on top, with its clock at that time.
    void startInstance(Microseconds time, bool tookCheckpoint);
    void createBody(LoopInstance& instance, const Loop& loop);

    /// Calls `work(LoopInstance&)` if the top loop has a body, or else its stand-in.
    template <class Work>
    void runHook(BodyHook hook, Work&& work);
    std::string_view hookName() const;
    std::string numberedHookName() const;
    /// Destroys the top loop's body, and all that it has made.
    void popInstance();
    void reportEffect(std::string_view text);
    void noteObjects();
    void reportObjects();
    /// Defined in loop_instance.hpp.
    template <class Work>
    void haltOnBodyFailure(Work&& work);
    void haltWith(std::string_view code, const Place& place, std::string_view cause, TransitionId rule = none,
                  ScriptLine where = {});
    void report(TraceKind kind, std::string_view text = {}, std::string_view name = {},
                TransitionId rule = none);

    void firing(TransitionId rule) override;
    void assigned(const VariableSlot& slot) override;
    void saying(TransitionId rule) override;
    void erasedCheckpoint() override;
    void started(LoopStart how) override;
    void pausing() override;
    void resumed() override;
    void ending() override;

    std::shared_ptr<const Program> program_;
    RunOptions options_;
    Machine machine_;
    State state_;
    Variables variables_;
    InputQueue input_;
    Assets assets_;
    VoiceList voices_;
    std::unique_ptr<LuaBodies> scripts_;          // From the first script on.
    std::vector<LoopInstance> instances_;         // One for each frame of the stack.
    std::vector<Event> signals_;                  // Raised by the top loop's body, and not yet offered.
    std::vector<std::string> raised_;             // By the host, since the last step.
    std::vector<Microseconds> checkpointClocks_;  // One for each frame of the checkpoint.
    bool hasCheckpointChanged_ = false;           // Since the last commit.
    TextIndex warnings_;
    std::optional<Halt> halt_;
    std::uint64_t random_;
    std::int64_t stepNumber_ = 0;
    std::int64_t stackChanges_ = 0;
    std::uint64_t objectsHash_ = 0;  // Of all steps so far.
    std::string objectMarks_;        // A letter of that hash for each step that is not yet reported.
    std::int64_t lastMarkedStep_ = 0;
    BodyHook hook_ = BodyHook::None;  // The one that is running.
    std::array<int, 8> hookCalls_{};  // In this step, by BodyHook.
    bool isTopUpdated_ = false;
    bool conditionsMayHold_ = false;
};

}  // namespace loopgraph

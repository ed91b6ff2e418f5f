#include "core/play/recorder.hpp"

#include "core/model/text.hpp"
#include "core/model/text_index.hpp"

namespace loopgraph {

class Recorder::WatchedStore final : public Store {
public:
    explicit WatchedStore(std::shared_ptr<Store> store) : store_(std::move(store)) {}

    std::string lines;

    std::optional<std::string> get(std::string_view key) override {
        std::optional<std::string> value = store_->get(key);
        if (value && !known_.find(key)) lines += storedLine(known_[known_.add(key)], *value);
        return value;
    }

    void commit(const SavedValues& changedVariables) override { store_->commit(changedVariables); }

private:
    void write(std::string_view key, std::optional<std::string_view> value) override {
        known_.add(key);
        store_->put(key, value);
    }

    std::shared_ptr<Store> store_;
    TextIndex known_;  // The keys whose values a replay will have without another line.
};

Recorder::Recorder(std::uint64_t seed, const SavedValues& saved) : start_(concat("seed ", seed, "\n")) {
    for (const auto& [name, value] : saved) start_ += concat("saved ", name, " ", toJson(value), "\n");
}

std::string Recorder::text() const {
    return concat(start_, store_ ? store_->lines : "", lines_, stepLine());
}

std::shared_ptr<Store> Recorder::watch(std::shared_ptr<Store> store) {
    return store_ = std::make_shared<WatchedStore>(std::move(store));
}

void Recorder::took(const Input& input) {
    const bool isWrite = input.kind == Input::Kind::Write;
    // Writes in a row would be read back as one event.
    if (isWrite && endsWithWrite_) add("step 0\n");
    add(playLines(input));
    endsWithWrite_ = isWrite;
}

void Recorder::assigned(std::string_view assignment) {
    add(concat("set ", assignment, "\n"));
}

void Recorder::stepped(std::optional<Microseconds> dt) {
    if (dt != steps_.dt || steps_.count == play::mostStepsInALine) add("");
    steps_ = {steps_.count + 1, dt};
    endsWithWrite_ = false;
}

void Recorder::quitting() {
    add("quit\n");
}

std::string Recorder::stepLine() const {
    if (steps_.count == 0) return "";
    if (steps_.dt) return concat("step ", steps_.count, " ", steps_.dt->count(), "\n");
    return steps_.count == 1 ? "step\n" : concat("step ", steps_.count, "\n");
}

void Recorder::add(std::string_view lines) {
    lines_.append(stepLine()).append(lines);
    steps_.count = 0;
}

}  // namespace loopgraph

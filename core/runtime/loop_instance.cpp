#include "core/runtime/loop_instance.hpp"

#include "core/format/data_file.hpp"
#include "core/model/text.hpp"
#include "core/tiled/map_loader.hpp"
#include "core/world/digest.hpp"
#include "core/world/store.hpp"

namespace loopgraph {

Run::LoopInstance::LoopInstance(Run& run, std::size_t level)
    : time(run.program_->loops[run.state_.stack[level].loop]), run_(&run), level_(level) {
    if (!run.options_.bodyMonitor) return;
    const Loop& drawn = run.program_->game.loops[loop()];
    if (drawn.script.empty() && run.options_.bodies.contains(drawn.body)) monitor_ = run.options_.bodyMonitor;
}

void Run::LoopInstance::update(double dt) {
    resources->keys.noteUpdate();
    const auto whole = [this, dt] {
        resources->world.beginUpdate();
        resources->timers.advanceTo(clock());
        body->update(*this, dt);
        resources->world.simulate(dt);
        body->afterPhysics(*this, dt);
        resources->world.endUpdate(dt);
    };
    script ? script->runUpdate(whole) : whole();
}

void Run::LoopInstance::draw(DrawList& screen, double alpha) const {
    const auto drawBody = [&] { body->draw(*this, screen, alpha); };
    resources->world.draw(screen, alpha, std::cref(drawBody));
}

void Run::LoopInstance::signal(std::string_view name) {
    if (run_->options_.reportsEffects) run_->reportEffect(concat("signal ", jsonString(name)));
    run_->addSignal(name, loop(), "Its body");
}

Value Run::LoopInstance::get(std::string_view name) const {
    return run_->variables_.valueAt(run_->variables_.require(name, level_ + 1));
}

void Run::LoopInstance::set(std::string_view name, const Value& value) {
    const VariableSlot slot = run_->writableSlot(name, value, level_ + 1);
    const std::int32_t before = run_->state_.values[slot.index];
    run_->variables_.store(slot, value);
    if (run_->options_.reportsEffects && run_->state_.values[slot.index] != before)
        run_->reportEffect(concat("write ", name, " ", toJson(run_->variables_.valueAt(slot))));
}

std::string_view Run::LoopInstance::params() const {
    const std::string_view params = run_->program_->game.loops[loop()].params;
    return params.empty() ? "{}" : params;
}

void Run::LoopInstance::log(std::string_view text) {
    run_->report(TraceKind::Log, text);
}

void Run::LoopInstance::say(std::string_view text) {
    run_->report(TraceKind::Say, text);
}

void Run::LoopInstance::keep(std::string_view name, std::any value) {
    if (value.has_value()) {
        resources->kept.insert_or_assign(std::string(name), std::move(value));
    } else {
        resources->kept.erase(std::string(name));
    }
}

std::any* Run::LoopInstance::kept(std::string_view name) const {
    for (std::size_t level = level_ + 1; level-- > 0;) {
        LoopResources* owner = run_->instances_[level].resources.get();
        if (!owner) continue;
        if (const auto found = owner->kept.find(name); found != owner->kept.end()) return &found->second;
    }
    return nullptr;
}

std::string Run::LoopInstance::read(std::string_view path, std::size_t mostBytes) const {
    return run_->assets_.files().read(path, mostBytes);
}

Data Run::LoopInstance::readJson(std::string_view path) const {
    return readDataFile(run_->assets_.files(), path);
}

TiledMap Run::LoopInstance::loadMap(std::string_view path, std::optional<int> firstLayer) {
    return tiled::loadMap(path, firstLayer, run_->assets_, resources->world);
}

void Run::LoopInstance::store(std::string_view key, std::optional<std::string_view> value) {
    std::shared_ptr<Store>& store = run_->options_.store;
    if (!store) store = std::make_shared<ScratchStore>();
    store->put(key, value);
    for (RunObserver* observer : run_->options_.observers) observer->usedStore(key, std::nullopt);
    if (!run_->options_.reportsEffects) return;
    const auto checksum = static_cast<std::uint32_t>(Digest().add(value.value_or("")).value());
    run_->reportEffect(concat("store ", jsonString(key), " ", checksum));
}

std::optional<std::string> Run::LoopInstance::stored(std::string_view key) const {
    std::optional<std::string> value = run_->options_.store ? run_->options_.store->get(key) : std::nullopt;
    for (RunObserver* observer : run_->options_.observers) observer->usedStore(key, value);
    return value;
}

double Run::LoopInstance::clock() const {
    return time.seconds();
}

double Run::LoopInstance::random() {
    return nextRandom(run_->random_);
}

}  // namespace loopgraph

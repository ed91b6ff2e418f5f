#pragma once

#include <deque>
#include <stdexcept>

#include "loopgraph/engine.hpp"
#include "loopgraph/loopgraph.h"

namespace loopgraph::c {

/// A frame in the structs of C, with all that they point to.
class PlainFrame final : private TextMeasurer {
public:
    const lg_Frame* update(Engine& engine, lg_Measure* hostsMeasure, void* context);

private:
    Point measure(std::string_view text, const TextStyle& style) override;
    void convert(const DrawList& list, std::vector<lg_Item>& items);

    lg_Measure* measure_ = nullptr;
    void* context_ = nullptr;
    lg_Frame frame_{};
    std::vector<lg_Item> items_;
    std::vector<lg_Item> fadingItems_;
    std::vector<lg_Voice> voices_;
    std::deque<std::string> texts_;  // They stay in place as it grows.
};

/// A list for C, and the one for C++ that its strings point into.
template <class Plain, class Owner>
struct PlainList {
    template <class Convert>
    const Plain* update(std::vector<Owner> list, std::size_t& count, Convert convert) {
        owners = std::move(list);
        items.clear();
        for (const Owner& owner : owners) items.push_back(convert(owner));
        count = items.size();
        items.emplace_back();  // So that an empty list is not null.
        return items.data();
    }

    std::vector<Owner> owners;
    std::vector<Plain> items;
};

void noteFailure(const char* cause) noexcept;

/// What `work()` gives; or false or null, with the cause kept for lg_error().
template <class Work>
auto guarded(Work&& work) noexcept -> decltype(work()) {
    try {
        return work();
    } catch (const std::exception& error) {
        noteFailure(error.what());
    } catch (...) {
        noteFailure("Something that is no std::exception has been thrown.");
    }
    return {};
}

/// An argument that must not be null.
template <class T>
T* given(T* pointer, const char* name) {
    if (!pointer) throw std::invalid_argument(std::string("The argument `") + name + "` is NULL.");
    return pointer;
}

}  // namespace loopgraph::c

/// An engine, and what each function has last handed back.
struct lg_Game {
    lg_Game(const std::string& path, loopgraph::Options options) : engine(path, std::move(options)) {}

    loopgraph::Engine engine;
    loopgraph::GameEvent event;
    lg_Event plainEvent{};
    std::string text;
    std::string param;
    std::string state;
    loopgraph::Engine::Layer lineOwner;
    lg_Line line{};
    loopgraph::c::PlainList<lg_Loop, loopgraph::StackedLoop> stack;
    loopgraph::c::PlainList<lg_Choice, loopgraph::MenuChoice> choices;
    loopgraph::c::PlainList<lg_Choice, loopgraph::MenuChoice> namedSignals;
    loopgraph::c::PlainFrame frame;
    loopgraph::Bitmap bitmap;
};

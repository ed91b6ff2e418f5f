#pragma once

#include <algorithm>

#include <loopgraph/body.hpp>

/// The game's one body: catch the drops in a bucket. The graph keeps the score, and decides when it ends.
class Shower final : public loopgraph::Body {
    using Services = loopgraph::Services;

    void init(Services& loop) override {
        loop.world().background = loopgraph::colorFrom("#16263f");
        bucket_ = &loop.world().spawn({280, 325, 80, 22});
        bucket_->color = {240, 180, 70};
        loop.timers().every(0.8, [&loop] {
            loopgraph::Object& drop = loop.world().spawn({120 + 400 * loop.random(), -14, 12, 14});
            drop.round = true;
            drop.color = {130, 200, 255};
            drop.vy = 130;
        });
    }

    void update(Services& loop, double /*dt*/) override {
        bucket_->vx = (loop.held("Right") ? 420 : 0) - (loop.held("Left") ? 420 : 0);
    }

    void afterPhysics(Services& loop, double /*dt*/) override {
        loopgraph::World& world = loop.world();
        bucket_->x = std::clamp(bucket_->x, 0.0, world.screenSize().x - bucket_->w);
        for (const loopgraph::ObjectId id : world.objectsIn({0, bucket_->y, world.screenSize().x, 100})) {
            loopgraph::Object& drop = *world.find(id);
            if (&drop == bucket_) continue;
            loop.signal(drop.box().overlaps(bucket_->box()) ? "caught" : "missed");
            world.remove(drop);
        }
    }

    void draw(const Services& loop, loopgraph::DrawList& screen, double /*alpha*/) const override {
        const auto count = [&](const char* name) {
            return std::to_string(std::get<std::int64_t>(loop.get(name)));
        };
        screen.text("Caught " + count("caught") + " of 10, missed " + count("missed") + " of 3", 14, 10);
    }

    loopgraph::Object* bucket_ = nullptr;
};
